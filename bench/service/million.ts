// npm run bench:million                       a million entries from 100,000 entrants
// npm run bench:million -- 20000 100 2048     the entries, maxConcurrency, and the memory of standings in MB
import { MEMORY_MB } from "../../infra/memory.js";
import type { Step } from "../../lib/platform/local/steps.js";
import { inboxOf } from "../../lib/service/store/keys.js";
import { HEADING, isMet, type Row, rowText } from "../support/rows.js";
import { entryFiles, LEVELS, levelFiles } from "./contest.js";
import { CHALLENGE, CountedService } from "./counted-service.js";
import { costsText } from "./counting.js";
import { peakMemoryOf } from "./peak-memory.js";
import { checkStandings } from "./pipeline.js";

/** About 3,300 a second, which is within what S3 promises for one prefix. */
const UPLOADS_AT_ONCE = 100;
/** As in infra/pipeline.ts. */
const TIMEOUT_SECONDS = { score: 180, others: 900 };

const [entries = 1_000_000, concurrency = 100, standingsMb = 10_240] = process.argv.slice(2).map(Number);
const memory = { ...MEMORY_MB, standings: standingsMb };
const service = new CountedService(concurrency, memory);
const { bucket, clock } = service;

function show(row: Row): void {
  console.log(rowText(row));
  if (!isMet(row)) process.exitCode = 1;
}

const shareRow = (name: string, used: number, limit: number, unit: string): Row => ({
  name,
  measured: `${Math.ceil(used)} of ${limit} ${unit}`,
  figure: used / limit,
  target: { atMost: 0.5 },
});

let uploadedAt = Infinity;
let completeAt = Infinity;
service.onBoard = ({ snapshot, pending }) => {
  const entrants = snapshot?.rankings[0]?.total ?? 0;
  console.error(`${Math.round(clock.now / 1000)} s: ${entrants} entrants on the board, ${pending} entries pending`);
  const isComplete = (snapshot?.asOf ?? 0) >= uploadedAt && pending === 0 && entrants === entries / LEVELS;
  if (isComplete) completeAt = Math.min(completeAt, clock.now);
};
await service.settle(async () => {
  await service.upload(levelFiles(), LEVELS);
  await service.upload(entryFiles(entries), UPLOADS_AT_ONCE);
  uploadedAt = clock.now;
});
checkStandings(service, entries / LEVELS);
console.error(`At rest after ${Math.round(clock.now / 1000)} s: ${costsText(service.takeCosts())}`);
console.log(HEADING);
show({
  name: `${entries} entries, from the first upload to a complete board`,
  measured: `modelled minutes, at a concurrency of ${concurrency}`,
  figure: completeAt / 60_000,
  target: { atMost: 15 },
});

await service.settle(async () => service.addTasks([{ kind: "audit", challenge: CHALLENGE }]));
for (const [kind, ms] of service.longest)
  show(shareRow(`the longest ${kind}`, ms / 1000, TIMEOUT_SECONDS[kind === "score" ? kind : "others"], "s"));

// A file more, so that the rebuild has every result to make again.
bucket.put(`${inboxOf(CHALLENGE)}entries/newcomer/level0.txt`, Buffer.from("m"));
const paths = [...entryFiles(50)].map(([path]) => path.replace("entrant", "other"));
const steps: [string, Step, number][] = [
  ["rebuild", { task: { kind: "rebuild", challenge: CHALLENGE } }, memory.standings],
  ["audit", { task: { kind: "audit", challenge: CHALLENGE } }, memory.standings],
  ["sweep", { task: { kind: "sweep", challenge: CHALLENGE, after: 1e9 } }, memory.standings],
  ["plan", { keys: paths.map((path) => inboxOf(CHALLENGE) + path) }, memory.plan],
  ["score", { job: { kind: "score", challenge: CHALLENGE, paths }, redelivered: false }, memory.score],
];
for (const [name, step, mb] of steps) {
  if (name === "plan") for (const path of paths) bucket.put(inboxOf(CHALLENGE) + path, Buffer.from("m"));
  show(shareRow(`the memory of one ${name}`, await peakMemoryOf(step, bucket, mb * 0.35), mb, "MiB"));
}
