"""Generates levels, scores two models' answers through one long-lived judge, and reads the summary."""

import csv
import json
import os
import shlex
import subprocess
import tempfile

MOVEJUDGE = shlex.split(os.environ.get("MOVEJUDGE", "movejudge"))


def ask(model, level):
    """Replace this with a call to your model. Show it level["settings"], and never the solution."""
    moves = level["solution"] if model == "careful" else "up right"
    return f"Here is my route.\n<answer>{moves}</answer>"


generate = ["generate", "dungeon", "--difficulty", "2..4", "--count", "12", "--seed", "demo"]
levels = [json.loads(line) for line in subprocess.check_output(MOVEJUDGE + generate).splitlines()]

with tempfile.TemporaryDirectory() as folder:
    summary = os.path.join(folder, "summary.csv")
    score = ["score", "-", "--extract", "--analyse", "--group-by", "model", "--summary", summary]
    with subprocess.Popen(MOVEJUDGE + score, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as judge:
        for level in levels:
            for model in ["careful", "hasty"]:
                print(json.dumps({**level, "model": model, "moves": ask(model, level)}), file=judge.stdin, flush=True)
                answer = json.loads(judge.stdout.readline())
                if "report" not in answer:
                    raise RuntimeError(answer["error"])

    with open(summary, encoding="utf-8-sig", newline="") as table:
        for row in csv.DictReader(table):
            interval = f"{float(row['winRateLow']):.0%} to {float(row['winRateHigh']):.0%}"
            progress = float(row["meanProgress"])
            print(f"{row['group']} won {row['won']} of {row['pairs']} ({interval}), mean progress {progress:.2f}")
