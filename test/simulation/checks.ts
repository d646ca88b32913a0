import assert from "node:assert/strict";
import { openEnvelope } from "../../lib/challenge/entries/envelope.js";
import { resultsOf } from "../../lib/challenge/exports/results.js";
import { gradeFiles } from "../support/grading.js";
import { POISON } from "./cloud.js";
import { MAX_ATTEMPTS } from "./people.js";

const under = (bucket, prefix, read) =>
  Object.fromEntries(bucket.keys(prefix).map((key) => [key.slice(prefix.length), read(key)]));

/** Gives a check for each version of the standings as it is published. */
export function standingsChecker() {
  const onBoard = new Set();
  return (text) => {
    const { levels = [], rows = [] } = JSON.parse(text ?? "{}");
    for (const { id } of levels) {
      const versions = new Set(rows.flatMap((row) => (row.levels[id]?.steps ?? 0) % 4 || []));
      assert.ok(versions.size <= 1, `The standings mix versions of the level ${id}.`);
    }
    const now = rows.filter((row) => row.entrant.startsWith("api") && row.points > 0).map(({ entrant }) => entrant);
    for (const entrant of onBoard) assert.ok(now.includes(entrant), `${entrant} fell off the board.`);
    for (const entrant of now) onBoard.add(entrant);
  };
}

export function checkReceipts(bucket, receipts) {
  const envelopes = under(bucket, "inbox/c/entries/", (key) => openEnvelope(bucket.objects.get(key).bytes));
  for (const { entrant, attempt, key, body, receivedAt } of receipts) {
    const stored = { receivedAt, idempotencyKey: String(key), moves: Buffer.from(body) };
    assert.deepEqual(envelopes[`${entrant}/a/${attempt}.entry`], stored, "An acknowledged entry is missing.");
    const keys = Object.entries(envelopes).flatMap(([path, envelope]) =>
      path.startsWith(`${entrant}/`) ? envelope.idempotencyKey : [],
    );
    assert.ok(
      keys.length <= MAX_ATTEMPTS && new Set(keys).size === keys.length,
      `${entrant} has attempts with the keys ${keys}.`,
    );
  }
}

/** The results must be those of `grade`, except that a poison entry has no report and is listed as failed. */
export async function checkResults(bucket) {
  const { ".rescore": _, ...inbox } = under(bucket, "inbox/c/", (key) => bucket.objects.get(key).bytes);
  const { tally, config, problems, written } = await gradeFiles(inbox);
  const failed = tally.entries.filter(({ path }) => String(inbox[path]) === POISON);
  const { files } = resultsOf(
    { ...tally, entries: tally.entries.filter((entry) => !failed.includes(entry)), failed },
    config,
    problems,
  );
  const isKept = ([path, text]) =>
    text !== undefined && !failed.some((entry) => path.startsWith(`${entry.path}.report.`));
  const expected = Object.fromEntries(Object.entries({ ...written, ...files }).filter(isKept));
  assert.deepEqual(
    under(bucket, "reports/c/", (key) => bucket.text(key)),
    expected,
    "The results differ from grade's.",
  );
  return failed.length;
}
