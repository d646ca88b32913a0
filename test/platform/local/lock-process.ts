// Another process that wants the folders, for lock.test.ts. It keeps what it gets.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { lockFolder } from "../../../lib/platform/local/store/lock.js";

const freeze = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

// As on a slow drive, a rival can act between looking and changing, even when the two share one core.
for (const name of ["openSync", "renameSync", "rmdirSync", "unlinkSync"]) {
  const act = fs[name];
  fs[name] = (...args) => freeze(0.5) && act(...args);
}
syncBuiltinESMExports();

process.on("message", async ({ root, thenFreeze }) => {
  process.send(Boolean(await lockFolder(root)), () => thenFreeze && freeze(60_000));
});
process.send("ready");
