// Does the work of one Lambda on the working folder and prints the result. Everything that is stored counts towards
// this process's memory, so the real function needs less.

import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createApi } from "../../lib/api/app.js";
import { GAMES } from "../../lib/games/index.js";
import { behindGateway } from "../../lib/platform/aws/api-gateway.js";
import { recordDeadJob } from "../../lib/service/pipeline/jobs.js";
import { plan } from "../../lib/service/pipeline/plan.js";
import { score } from "../../lib/service/pipeline/score.js";
import { sweep } from "../../lib/service/pipeline/sweep.js";
import { rebuild } from "../../lib/service/standings/rebuild.js";
import { MemoryStore } from "../support/service/memory-store.js";

const load = (name) => (existsSync(name) ? JSON.parse(readFileSync(name, "utf8")) : []);

/** `score` lists the inbox for every job, which must not mean sorting every report's key. */
class FolderStore extends MemoryStore {
  inbox = existsSync("inbox/c") ? readdirSync("inbox/c").map((name) => `inbox/c/${name}`) : [];

  keys(prefix) {
    return prefix.startsWith("inbox/") ? this.inbox.filter((key) => key.startsWith(prefix)) : super.keys(prefix);
  }
}

const store = new FolderStore();
const sent = [];
const platform = {
  store,
  games: GAMES,
  jobs: { send: async (jobs) => void sent.push(...jobs) },
  tasks: { send: async () => {} },
};

const WORK = {
  async api(rawPath, type) {
    const api = behindGateway(createApi({ store, games: GAMES, isEvaluateOpen: true, onError: console.error }));
    const { statusCode, body } = await api({
      version: "2.0",
      rawPath,
      rawQueryString: "",
      headers: { "content-type": type },
      body: readFileSync("body", "base64"),
      isBase64Encoded: true,
      requestContext: { http: { method: "POST", path: rawPath }, timeEpoch: 0 },
    });
    return { statusCode, body: JSON.parse(body) };
  },
  async plan() {
    await plan(store.inbox, platform);
    await sweep({ challenge: "c", after: 0 }, platform);
    const jobs = sent.filter(({ kind }) => kind === "score");
    writeFileSync("jobs", JSON.stringify(jobs));
    return { paths: jobs.flatMap(({ paths }) => paths).length };
  },
  async score() {
    let written = 0;
    for (const job of load("jobs"))
      written += (await score(job, { redelivered: false, timeLeftMs: () => Infinity }, platform)).written;
    const reports = [...store.keys("reports/"), ...store.keys("private/ledgers/")].map((key) => [
      key,
      store.text(key),
      store.objects.get(key).metadata,
    ]);
    writeFileSync("reports", JSON.stringify(reports));
    return { written };
  },
  async standings() {
    for (const [key, text, metadata] of load("reports")) await store.put(key, text, { metadata });
    const { pending } = await rebuild("c", platform);
    return { pending, winners: store.text("reports/c/standings.csv").match(/^\d+,[^,]*,[^,]*,100,/gm)?.length };
  },
  async "dead-letter"() {
    await recordDeadJob(load("jobs")[0], platform);
    return { notes: store.keys("private/failures/").length };
  },
};

for (const key of store.inbox) await store.put(key, readFileSync(key));
const [name, ...args] = process.argv.slice(2);
console.log(JSON.stringify(await WORK[name](...args)));
