// Runs programs one at a time, until its input ends. It is built into the folder of the runtimes.
import { readSync, writeSync } from "node:fs";
import { deserialize } from "node:v8";
import type { Language } from "../programs/program.js";
import { type ChildMessage, framed, HEADER_BYTES, type Job } from "./protocol.js";
import type { Runtime } from "./runtime.js";
import { LimitedStreams } from "./streams.js";

function readExactly(length: number): Buffer {
  const bytes = Buffer.allocUnsafeSlow(length);
  for (let filled = 0; filled < length; ) {
    const count = readSync(0, bytes, filled, length - filled, null);
    if (count === 0) process.exit(0);
    filled += count;
  }
  return bytes;
}

const receive = <Message>(): Message => deserialize(readExactly(readExactly(HEADER_BYTES).readUInt32BE()));

function send(message: ChildMessage): void {
  const frame = framed(Buffer.from(JSON.stringify(message)));
  for (let sent = 0; sent < frame.length; ) sent += writeSync(1, frame, sent);
}

function answer(line: string): Uint8Array | undefined {
  send({ line });
  return receive();
}

/** Each runtime is imported only when it is first needed. */
const LOADERS: Record<Language, () => Promise<Runtime>> = {
  python: async () => (await import("./python/runtime.js")).loadPython(import.meta.dirname),
  javascript: async () => (await import("./javascript/runtime.js")).loadJavaScript(import.meta.dirname),
  wasi: async () => (await import("./wasi/runtime.js")).wasiRuntime,
};
const loaded: Partial<Record<Language, Runtime>> = {};

for (;;) {
  const { program, limits, input, interactive } = receive<Job>();
  const runtime = loaded[program.language] ?? (await LOADERS[program.language]());
  loaded[program.language] = runtime;
  const streams = new LimitedStreams(input, interactive ? answer : undefined);
  const { output, ...rest } = streams.finish(runtime.run(program, limits, streams));
  send({ ...rest, output: Buffer.from(output).toString("base64"), residentBytes: process.memoryUsage.rss() });
  // V8 frees a finished program's memory in tasks of the event loop.
  await new Promise(setImmediate);
}
