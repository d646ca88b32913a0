// One invocation in a process of its own, whose peak memory is then that invocation's. The bucket stays in the parent.
import { fork } from "node:child_process";
import { once } from "node:events";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { GAMES } from "../../lib/games/index.js";
import { type Step, takeStep } from "../../lib/platform/local/steps.js";
import type { ByteRange, Children, Store } from "../../lib/service/store/ports.js";
import { USAGE_SCRIPT } from "../support/processes.js";
import type { Bucket } from "./bucket.js";

type Question = { id: number; method: "head" | "get" | "list" | "listChildren"; key: string; range?: ByteRange };
type Answer = { id: number; value: unknown; page?: Children["files"] };

const SELF = fileURLToPath(import.meta.url);
const KEYS_PER_PAGE = 1000;

/** In MiB. The heap is capped, since V8 would otherwise keep garbage for as long as there is room. Writes are dropped. */
export async function peakMemoryOf(step: Step, bucket: Bucket, heapMib: number): Promise<number> {
  const child = fork(SELF, [JSON.stringify(step)], {
    execArgv: [...process.execArgv, `--max-old-space-size=${Math.floor(heapMib)}`, "--require", USAGE_SCRIPT],
    serialization: "advanced",
    stdio: ["ignore", "inherit", "inherit", "pipe", "ipc"],
  });
  child.on("message", ({ id, method, key, range }: Question) => {
    if (method === "head" || method === "get") return child.send({ id, value: bucket[method](key, range) });
    const { files, folders } = bucket.list(key, method === "list");
    for (let start = 0; start < files.length; start += KEYS_PER_PAGE)
      child.send({ id, page: files.slice(start, start + KEYS_PER_PAGE) });
    child.send({ id, value: folders });
  });
  const [[status], usage] = await Promise.all([once(child, "exit"), text(child.stdio[3] as Readable)]);
  return status === 0 ? JSON.parse(usage).peakMib : Infinity;
}

function parentsStore(): Store {
  const open = new Map<number, { files: Children["files"]; resolve(value: unknown): void }>();
  let asked = 0;
  process.on("message", ({ id, value, page }: Answer) => {
    if (page) return open.get(id)?.files.push(...page);
    open.get(id)?.resolve(value);
    return open.delete(id);
  });
  const ask = <Value>(question: Omit<Question, "id">, files: Children["files"] = []) =>
    new Promise<Value>((resolve) => {
      open.set(++asked, { files, resolve });
      process.send?.({ id: asked, ...question });
    });
  const list = async (method: Question["method"], key: string): Promise<Children> => {
    const files: Children["files"] = [];
    return { files, folders: await ask({ method, key }, files) };
  };
  return {
    head: (key) => ask({ method: "head", key }),
    get: (key, range) => ask({ method: "get", key, range }),
    list: async (key) => (await list("list", key)).files,
    listChildren: (key) => list("listChildren", key),
    put: async () => {},
    create: async () => true,
    delete: async () => {},
  };
}

if (process.argv[1] === SELF) {
  const queue = { send: async () => {} };
  await takeStep(JSON.parse(process.argv[2] ?? ""), { store: parentsStore(), games: GAMES, jobs: queue, tasks: queue });
  process.disconnect?.();
}
