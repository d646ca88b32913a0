import { readFileSync } from "node:fs";
import { join } from "node:path";
import { listFolder } from "../../cli/files/local-files.js";
import type { Standings } from "../../lib/challenge/marking/standings.js";
import { reportsOf } from "../../lib/service/store/keys.js";
import type { Row } from "../support/rows.js";
import { workloadsAt } from "../support/workloads.js";
import { CHALLENGE, CountedService, type File } from "./counted-service.js";
import { costsText, readsIn, writesIn } from "./counting.js";

const ENTRANTS = 2000;
const WORKERS = 10;
/** As in the AWS CLI. */
const UPLOADS_AT_ONCE = 10;
/** Longer than the batching window, so that each level is planned alone. */
const BETWEEN_LEVELS_MS = 3000;

export function checkStandings({ bucket }: CountedService, entrants: number): void {
  const { pending, rows }: Standings = JSON.parse(String(bucket.get(`${reportsOf(CHALLENGE)}standings.json`)?.bytes));
  if (pending !== 0 || rows.length !== entrants) throw new Error("The pipeline lost entries.");
}

export async function measurePipeline(scratch: string): Promise<Row[]> {
  const files = listFolder(join(workloadsAt(scratch, 1), "class"), "");
  const under = (folder: string) =>
    files
      .filter(({ path }) => path.startsWith(folder))
      .map(({ path, location }): File => [path, readFileSync(location)]);
  const levels = under("levels/");
  const entries = under("entries/");
  const orders: Record<string, (service: CountedService) => Promise<void>> = {
    "levels first": (service) => service.upload([...levels, ...entries], UPLOADS_AT_ONCE),
    async "entries first, then the levels one by one"(service) {
      await service.upload(entries, UPLOADS_AT_ONCE);
      for (const level of levels) await service.upload([level], 1).then(() => service.clock.wait(BETWEEN_LEVELS_MS));
    },
    "entries first, all before any event is planned": (service) => service.upload([...entries, ...levels], Infinity),
  };
  const rows: Row[] = [];
  for (const [order, upload] of Object.entries(orders)) {
    const service = new CountedService(WORKERS);
    await service.settle(() => upload(service));
    checkStandings(service, ENTRANTS);
    const costs = service.takeCosts();
    console.error(`${order}: ${costsText(costs)}`);
    const row = (name: string, requests: number, divisor: number, atMost: number) => ({
      name,
      measured: `${requests} requests`,
      figure: requests / divisor,
      target: { atMost },
    });
    rows.push(
      row(`the pipeline on \`class\`, ${order}: writes for each entry`, writesIn(costs), entries.length, 2.2),
      row("the same, reads and listings for each", readsIn(costs), entries.length, 6),
      row("the same, reads of a level by each worker", service.levelReads, levels.length * service.instances, 1),
    );
  }
  return rows;
}
