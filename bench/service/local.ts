// The service on a folder: `push` and `serve`, as built.
import { readdirSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { FolderStore } from "../../lib/platform/local/store/folder-store.js";
import { issueToken } from "../../lib/service/admin/tokens.js";
import { startServer } from "../http.js";
import { CLI, clearAway, compare } from "../support/processes.js";
import { median, type Row, ratioRow } from "../support/rows.js";
import { workloadsAt } from "../support/workloads.js";

const ENTRANTS = 2000;
const NEWCOMERS = 100;
const BETWEEN_ENTRIES_MS = 200;
const PATIENCE_MS = 120_000;

async function until(what: string, isSo: () => boolean | Promise<boolean>): Promise<void> {
  for (const deadline = Date.now() + PATIENCE_MS; !(await isSo()); await sleep(20))
    if (Date.now() > deadline) throw new Error(`Waited in vain for ${what}.`);
}

/** A report that is written again is a new file, even with the same bytes. */
function reportFilesIn(root: string): Set<string> {
  const folder = join(root, "reports/class/entries");
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.includes(".report."));
  return new Set(names.map((name) => `${name} ${statSync(join(folder, name)).ctimeMs}`));
}

/** The board's age at each look, in seconds. The board from before the first entry is as old as that entry. */
async function agesWhileBusy(store: FolderStore, port: number): Promise<number[]> {
  const tokens: string[] = [];
  for (let number = 0; number < NEWCOMERS; number++)
    tokens.push(await issueToken(store, { role: "entrant", challenge: "class", entrant: `new${number}` }, 0));
  const call = (token: string | undefined, path: string, body?: string) =>
    fetch(`http://127.0.0.1:${port}/v1/challenges/class/${path}`, {
      method: body ? "POST" : "GET",
      body,
      headers: { authorization: `Bearer ${token}` },
    }).then((response) => response.json() as Promise<{ total: number; asOf: string }>);
  const startedAt = Date.now();
  const ages: number[] = [];
  const hasEverybody = async () => {
    const { total, asOf } = await call(tokens[0], "standings?limit=1");
    ages.push((Date.now() - Math.max(Date.parse(asOf), startedAt)) / 1000);
    return total === ENTRANTS + NEWCOMERS;
  };
  const enter = (token: string, number: number) =>
    sleep(number * BETWEEN_ENTRIES_MS).then(() => call(token, "levels/level1/entries", "m"));
  await Promise.all([until("the last entry", hasEverybody), ...tokens.map(enter)]);
  return ages;
}

async function measureServe(root: string): Promise<Row[]> {
  const store = new FolderStore(root);
  const before = reportFilesIn(root);
  // Only a rebuild puts this back, and the audit at the start asks for one after it has sent its jobs.
  renameSync(join(root, "reports/class/standings.csv"), join(root, "standings.csv"));
  const started = performance.now();
  const { port, stop } = await startServer([CLI, "serve", "--port", "0", "--store", root]);
  try {
    await until("the audit", async () => Boolean(await store.head("reports/class/standings.csv")));
    const measured = `caught up after ${((performance.now() - started) / 1000).toFixed(1)} s`;
    const ages = await agesWhileBusy(store, port);
    const after = reportFilesIn(root);
    const rewritten = [...before].filter((file) => !after.has(file)).length;
    return [
      {
        name: "an unchanged restart of `serve` on `class`, reports written",
        measured,
        figure: rewritten,
        target: { atMost: 0 },
      },
      {
        name: `the board's greatest age in seconds, while ${NEWCOMERS} entries arrive`,
        measured: `the median is ${median(ages).toFixed(2)}`,
        figure: Math.max(...ages),
        target: { atMost: 5 },
      },
    ];
  } finally {
    await stop();
  }
}

export async function measureFolderStore(scratch: string): Promise<Row[]> {
  const folder = join(workloadsAt(scratch, 1), "class");
  const out = join(scratch, "out");
  const commands = { grade: [CLI, "grade", folder, "--out", out], push: [CLI, "push", folder, "--store", out] };
  const { grade, push } = compare(commands, { rounds: 3, before: () => clearAway(out) });
  return [
    ratioRow("`push` of `class` to a folder, time to `grade`'s", push.ms, grade.ms, "ms", { atMost: 5 }),
    ratioRow("the same, CPU time", push.cpuMs, grade.cpuMs, "ms", { atMost: 5 }),
    ...(await measureServe(out)),
  ];
}
