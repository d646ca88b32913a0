import { execFileSync, fork } from "node:child_process";
import { once } from "node:events";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { expect, it } from "vitest";
import { FolderStore } from "../../../lib/platform/local/store/folder-store.js";
import { bytesOf, textOf } from "../store-contract.js";
import { temporaryFolder } from "./temporary-folder.js";

const SCRIPT = join(import.meta.dirname, "store-process.ts");
const execArgv = ["--import", "tsx"];

it("gives each key to exactly one of several racing processes", async () => {
  const store = new FolderStore(await temporaryFolder());
  const names = ["a", "b", "c", "d"];
  const racers = names.map((name) => fork(SCRIPT, ["race", store.root, name], { execArgv }));
  const nextMessages = () => Promise.all(racers.map(async (racer) => (await once(racer, "message"))[0]));

  await nextMessages();
  for (const racer of racers) racer.send("go");
  const wins = await nextMessages();

  expect(wins.flat()).toHaveLength(100);
  for (const [index, name] of names.entries()) {
    for (const key of wins[index]) expect(textOf(await store.get(key))).toBe(name);
  }
});

// A limit on file size fails a write part of the way through, as a full disk does, and needs no privileges.
it.skipIf(process.platform === "win32")("keeps the old version when a write runs out of room", async () => {
  const store = new FolderStore(await temporaryFolder());
  await store.put("reports/a", bytesOf("old"), { metadata: { stamp: "old" } });

  const command = [process.execPath, ...execArgv, SCRIPT, "overfill", store.root];
  const output = execFileSync("sh", ["-c", 'ulimit -f 2048 && exec "$@"', "sh", ...command], { encoding: "utf8" });

  const body = await store.get("reports/a");
  expect([output.trim(), textOf(body), body.metadata]).toEqual(["EFBIG", "old", { stamp: "old" }]);
  expect(await readdir(join(store.root, ".store/drafts"))).toEqual([]);
});
