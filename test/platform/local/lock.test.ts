import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { lockFolder } from "../../../lib/platform/local/store/lock.js";
import { temporaryFolder } from "./temporary-folder.js";

async function rival() {
  const child = fork(join(import.meta.dirname, "lock-process.ts"), { execArgv: ["--import", "tsx"] });
  onTestFinished(() => void child.kill("SIGKILL"));
  const ended = once(child, "exit");
  const died = () => ended.then(([code, signal]) => Promise.reject(new Error(`The rival ended: ${signal ?? code}`)));
  const answer = async () => (await Promise.race([once(child, "message"), died()]))[0];
  await answer();
  return {
    take: (order) => child.send(order) && answer(),
    kill: () => child.kill("SIGKILL") && ended,
  };
}

it("gives the folder of a killed holder to exactly one of two processes, in 200 races", async () => {
  const top = await temporaryFolder();
  const roots = Array.from({ length: 200 }, (_, index) => join(top, String(index)));
  const [holder, ...racers] = await Promise.all([rival(), rival(), rival()]);
  for (const root of roots) expect(await holder.take({ root })).toBe(true);
  await holder.kill();

  const outcomes = [];
  for (const root of roots) outcomes.push(await Promise.all(racers.map((racer) => racer.take({ root }))));

  expect(outcomes.filter(([first, second]) => first === second)).toHaveLength(0);
});

it("leaves the folder with a holder whose thread is busy, for however long", async () => {
  const root = await temporaryFolder();
  expect(await (await rival()).take({ root, thenFreeze: true })).toBe(true);
  for (const name of readdirSync(join(root, ".store"))) utimesSync(join(root, ".store", name), 0, 0);

  expect(await lockFolder(root)).toBeUndefined();
});

it("keeps others out until the holder lets go, and no longer", async () => {
  const [root, other] = await Promise.all([temporaryFolder(), rival()]);
  const unlock = await lockFolder(root);

  expect(await lockFolder(root)).toBeUndefined();
  expect(await other.take({ root })).toBe(false);
  await unlock();
  expect(await other.take({ root })).toBe(true);
});

it("is not stopped by the lock file of version 1.0, even if its process id is in use again", async () => {
  const root = await temporaryFolder();
  mkdirSync(join(root, ".store"));
  writeFileSync(join(root, ".store/pipeline.lock"), String(process.ppid));

  const unlock = await lockFolder(root);

  expect(unlock).toBeDefined();
  await unlock();
});
