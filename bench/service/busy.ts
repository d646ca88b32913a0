// How old the board gets while entries keep arriving through the API, and what an hour of that costs.
import { createApi } from "../../lib/api/app.js";
import { issueToken } from "../../lib/service/admin/tokens.js";
import { locate } from "../../lib/service/store/inbox.js";
import type { Row } from "../support/rows.js";
import { entryFiles, LEVELS, levelFiles, movesOf } from "./contest.js";
import { CHALLENGE, CountedService } from "./counted-service.js";
import { costsText, dollarsOf } from "./counting.js";
import { checkStandings } from "./pipeline.js";

const ENTRIES_A_SECOND = 5;
const BUSY_SECONDS = 90;
const ARRIVALS = ENTRIES_A_SECOND * BUSY_SECONDS;

/** As `functions/api.ts` would take it. */
const enter = (service: CountedService, token: string, body: string) =>
  service.invoke("api", "api", async (platform) => {
    const onStored = (key: string) =>
      platform.jobs.send([{ kind: "score", challenge: CHALLENGE, paths: [locate(key)?.path ?? ""] }]);
    const page = () => new Response();
    const api = createApi({ ...platform, isEvaluateOpen: false, page, onStored, onError: console.error });
    const request = { method: "POST", headers: { authorization: `Bearer ${token}` }, body };
    const path = `/v1/challenges/${CHALLENGE}/levels/level0/entries`;
    const response = await api.request(path, request, { receivedAt: Date.now() });
    if (!response.ok) throw new Error(await response.text());
  });

async function measureAt(entries: number): Promise<Row> {
  const service = new CountedService(10);
  const { clock } = service;
  await service.settle(() => service.upload([...levelFiles(), ...entryFiles(entries)], 100));
  const tokens: string[] = [];
  await service.settle(() =>
    service.invoke("api", "api", async ({ store }) => {
      for (let number = 0; number < ARRIVALS; number++)
        tokens.push(await issueToken(store, { role: "entrant", challenge: CHALLENGE, entrant: `new${number}` }, 0));
    }),
  );
  service.takeCosts();

  // A board is oldest just before the next replaces it. The one from before the first entry is as old as that entry.
  let asOf = clock.now;
  const ages: number[] = [];
  service.onBoard = ({ snapshot }) => {
    ages.push((clock.now - asOf) / 1000);
    asOf = snapshot?.asOf ?? asOf;
  };
  const arrive = async (token: string, number: number) => {
    await clock.wait((number * 1000) / ENTRIES_A_SECOND);
    await enter(service, token, String(movesOf(number, 0)));
  };
  await service.settle(() => Promise.all(tokens.map(arrive)));
  checkStandings(service, entries / LEVELS + ARRIVALS);
  service.onBoard = undefined;
  const costs = service.takeCosts();
  console.error(
    `${entries} entries, ${ARRIVALS} more and ${ages.length} rebuilds, ${Math.max(...ages)} s old at most: ${costsText(costs)}`,
  );
  for (const which of ["first", "next"]) {
    await service.settle(async () => service.addTasks([{ kind: "audit", challenge: CHALLENGE }]));
    console.error(`${entries} entries, the ${which} audit and its rebuild: ${costsText(service.takeCosts())}`);
  }
  const dollars = (dollarsOf(costs) * 3600) / BUSY_SECONDS;
  return {
    name: `the board's greatest age at ${entries} entries, in modelled seconds`,
    measured: `an hour at ${ENTRIES_A_SECOND} entries a second costs $${dollars.toFixed(2)}`,
    figure: Math.max(...ages),
    target: { atMost: 30 },
  };
}

export async function measureBusyBoard(): Promise<Row[]> {
  return [await measureAt(1000), await measureAt(10_000), await measureAt(100_000)];
}
