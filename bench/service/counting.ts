import type { Store } from "../../lib/service/store/ports.js";
import type { Bucket } from "./bucket.js";
import type { Clock, Machine } from "./clock.js";

export const REQUEST_MS = 30;
/** With the request itself, a full page takes 150 ms. */
const MS_PER_LISTED_KEY = 0.12;
const KEYS_PER_PAGE = 1000;
const PARALLEL_LISTINGS = 32;
const BYTES_PER_MS = 50_000;
/** What a listing says of a key, besides the key. */
const LISTED_BYTES = 200;

/** `bytes` has those of bodies, listings and messages, in both directions. */
export const noCosts = () => ({
  put: 0,
  delete: 0,
  list: 0,
  get: 0,
  head: 0,
  sqs: 0,
  fifo: 0,
  keysListed: 0,
  bytes: 0,
  invocations: 0,
  cpuMs: 0,
  gbSeconds: 0,
});
export type Costs = ReturnType<typeof noCosts>;

export const readsIn = ({ get, head, list }: Costs): number => get + head + list;
export const writesIn = (costs: Costs): number => costs.put + costs.delete;

/** At US East list prices. */
export const dollarsOf = ({ put, list, get, head, sqs, fifo, invocations, gbSeconds }: Costs): number =>
  ((put + list) * 5 + (get + head + sqs) * 0.4 + fifo * 0.5 + invocations * 0.2 + gbSeconds * 13.3334) / 1e6;

export function costsText(costs: Costs): string {
  const figures = Object.entries(costs).map(([name, figure]) => `${name} ${Number(figure.toFixed(1))}`);
  return `${figures.join(", ")}; $${dollarsOf(costs).toPrecision(3)}`;
}

const pagesOf = (keys: number): number => Math.max(Math.ceil(keys / KEYS_PER_PAGE), 1);

/** How many keys S3 sends for each range. It fills the page on which a range ends. */
function rangeSizes(keys: string[], splitAt: readonly string[]): number[] {
  let start = 0;
  const sizes = splitAt.toSorted().map((last) => {
    const first = start;
    while (start < keys.length && (keys[start] as string) <= last) start++;
    return pagesOf(start - first + 1) * KEYS_PER_PAGE;
  });
  return [...sizes, keys.length - start];
}

export interface Simulation {
  bucket: Bucket;
  clock: Clock;
  costs: Costs;
  onChanged(key: string): void;
  onRead(key: string): void;
}

/** The bucket as one machine sees it. A read shows the moment that it was asked for, and a write lands as it ends. */
export function countingStore(simulation: Simulation, machine: Machine): Store {
  const { bucket, clock } = simulation;
  const request = (verb: "put" | "delete" | "get" | "head", bytes = 0) => {
    simulation.costs[verb]++;
    simulation.costs.bytes += bytes;
    return clock.wait(REQUEST_MS + bytes / BYTES_PER_MS, machine);
  };
  const list = async (prefix: string, isDeep: boolean, splitAt: readonly string[] = []) => {
    const children = clock.unbilled(() => bucket.list(prefix, isDeep));
    const keys = [...children.files.map(({ key }) => key), ...children.folders];
    const ranges = clock.unbilled(() => rangeSizes(keys, splitAt));
    simulation.costs.list += ranges.reduce((sum, size) => sum + pagesOf(size), 0);
    simulation.costs.keysListed += keys.length;
    for (const key of keys) simulation.costs.bytes += key.length + LISTED_BYTES;
    // Each range goes to the connection that is free first, as in `S3Store`.
    const busyMs: number[] = Array(PARALLEL_LISTINGS).fill(0);
    for (const size of ranges) {
      const soonest = Math.min(...busyMs);
      busyMs[busyMs.indexOf(soonest)] = soonest + pagesOf(size) * REQUEST_MS + size * MS_PER_LISTED_KEY;
    }
    await clock.wait(Math.max(...busyMs), machine);
    return children;
  };
  const write = async (mayReplace: boolean, ...[key, bytes, options]: Parameters<Store["put"]>) => {
    await request("put", bytes.length);
    if (!mayReplace && bucket.head(key)) return false;
    bucket.put(key, bytes, options?.metadata);
    simulation.onChanged(key);
    return true;
  };
  return {
    head(key) {
      const head = bucket.head(key);
      return request("head").then(() => head);
    },
    get(key, range) {
      const body = bucket.get(key, range);
      simulation.onRead(key);
      return request("get", body?.bytes.length).then(() => body);
    },
    put: async (...args) => void (await write(true, ...args)),
    create: (...args) => write(false, ...args),
    async delete(key) {
      await request("delete");
      bucket.delete(key);
      simulation.onChanged(key);
    },
    list: async (prefix, splitAt) => (await list(prefix, true, splitAt)).files,
    listChildren: (prefix) => list(prefix, false),
  };
}
