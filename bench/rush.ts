import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startServer } from "./http.js";
import { enterCup, openCup, SLOW_EVALUATION } from "./support/crowd.js";
import { CLI } from "./support/processes.js";
import type { Row } from "./support/rows.js";

const ENTRANTS = 500;
const FIRST_MS = 1200;
const LAST_MS = 200;

/** Entrants post on new connections in the last moments of a challenge, on the real clock, behind a slow `evaluate`. */
export async function measureRush(scratch: string): Promise<Row[]> {
  const root = join(scratch, "rush");
  const { tokens, closeAt } = await openCup(root, ENTRANTS);
  const { port, stop } = await startServer([CLI, "serve", "--port", "0", "--store", root]);
  const closesAt = Date.now() + 3000;
  await closeAt(closesAt);
  const until = (msBefore: number) => sleep(closesAt - msBefore - Date.now());

  await until(FIRST_MS + 500);
  const url = `http://127.0.0.1:${port}/v1/evaluate`;
  const evaluated = fetch(url, { method: "POST", body: SLOW_EVALUATION }).then(() => Date.now());
  const statuses = await Promise.all(
    tokens.map((token, index) =>
      until(FIRST_MS - ((FIRST_MS - LAST_MS) * index) / (ENTRANTS - 1)).then(() => enterCup(port, token)),
    ),
  );
  const seconds = (time: number) => ((time - closesAt) / 1000).toFixed(1);
  const measured = `the last answer came ${seconds(Date.now())} s after it, and evaluate's ${seconds(await evaluated)} s`;
  await stop();
  return [
    {
      name: `entries taken, of ${ENTRANTS} sent ${FIRST_MS / 1000} to ${LAST_MS / 1000} s before the deadline`,
      measured,
      figure: statuses.filter((status) => status === 201).length,
      target: { atLeast: ENTRANTS },
    },
  ];
}
