import { chmodSync } from "node:fs";
import { onTestFinished } from "vitest";
import { GAMES } from "../../lib/games/index.js";
import { LocalRunner } from "../../lib/sandbox/local-runner.js";
import { folderOf } from "./cli.js";

const PRELUDE = `
  import * as fs from "node:fs";
  import { deserialize } from "node:v8";
  function take(length) {
    const bytes = Buffer.alloc(length);
    for (let at = 0; at < length; ) at += fs.readSync(0, bytes, at, length - at) || process.exit(0);
    return bytes;
  }
  const receive = () => deserialize(take(take(4).readUInt32BE()));
  function send(message) {
    const body = Buffer.from(typeof message === "string" ? message : JSON.stringify(message));
    const frame = Buffer.concat([Buffer.alloc(4), body]);
    frame.writeUInt32BE(body.length);
    for (let at = 0; at < frame.length; ) at += fs.writeSync(1, frame, at);
  }
  const finish = (fields) => send({ ending: "exited", fuel: 1, output: "", errors: "", ...fields });
  const id = String(Math.random());
`;

/** A folder of runtimes whose child runs `script` for each `job`, in plain Node, as an escaped program could. */
export function scriptedRuntimes(script) {
  const folder = folderOf({
    "child.mjs": `${PRELUDE} for (let count = 1; ; count++) { const job = receive(); ${script} }`,
  });
  chmodSync(folder, 0o755);
  return folder;
}

export function scriptedRunner(script, options = {}) {
  const runner = new LocalRunner({ runtimes: scriptedRuntimes(script), games: GAMES, ...options });
  onTestFinished(() => runner.close());
  return runner;
}

export const requestWith = (input = "", fields = {}) => ({
  program: { language: "wasi", main: "main.wasm", files: {} },
  limits: { fuel: 1000, memory: 64 },
  game: "turtle",
  settings: new TextEncoder().encode(input),
  interactive: false,
  ...fields,
});
