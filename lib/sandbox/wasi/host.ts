// All that a WASI program can reach: three streams, a clock that follows its fuel, and fixed random bytes.
// The layouts are from https://github.com/WebAssembly/WASI/blob/snapshot-01/phases/snapshot/docs.md

import { createHash } from "node:crypto";
import type { Gauge } from "../meter/gauge.js";
import { Halt, type Streams } from "../runtime.js";

export const ERRNO = { success: 0, badFile: 8, invalid: 28, notSeekable: 70 };

/** The fuel for each thing that the host does. */
export const HOST_PRICES = { call: 1000, stream: 10_000, buffer: 500, byte: 10 };

/** The ids of WASI's clocks. */
export const CLOCK = { realtime: 0, monotonic: 1 };

const FUEL_PER_NANOSECOND = 4n;
const START_NANOSECONDS = BigInt(Date.UTC(2000, 0, 1)) * 1_000_000n;
const PROGRAM_NAME = new TextEncoder().encode("main\0");
const RIGHTS = { read: 1n << 1n, write: 1n << 6n };
const SUBSCRIPTION_BYTES = 48;
const EVENT_BYTES = 32;

const bytesOf = (view: DataView) => new Uint8Array(view.buffer, view.byteOffset, view.byteLength);

interface MeteredInstance {
  gauge: Gauge;
  memory: WebAssembly.Memory;
}

export type Argument = number | bigint;

/** WebAssembly passes an i32 as signed, but addresses and lengths are not. */
export const asUnsigned = (args: Argument[]) =>
  args.map((value) => (typeof value === "number" ? value >>> 0 : value)) as never[];

/** A bad address traps, as it would in the module. */
export function viewOf({ buffer }: WebAssembly.Memory, address: number, length: number): DataView {
  if (address + length > buffer.byteLength) throw new WebAssembly.RuntimeError("memory access out of bounds");
  return new DataView(buffer, address, length);
}

/** It moves with the fuel that is used, and counts in nanoseconds. */
export class Clock {
  #slept = 0n;

  constructor(private readonly gauge: Gauge) {}

  now(id: number): bigint {
    return (
      (id === CLOCK.realtime ? START_NANOSECONDS : 0n) + BigInt(this.gauge.used) / FUEL_PER_NANOSECOND + this.#slept
    );
  }

  sleep(nanoseconds: bigint): void {
    this.#slept += nanoseconds;
  }
}

/** The WASI functions that do something. Their i32 arguments must be given unsigned. */
export function hostFunctions({ gauge, memory }: MeteredInstance, streams: Streams, clock = new Clock(gauge)) {
  const open = new Set([0, 1, 2]);
  let input: Uint8Array = new Uint8Array();
  let randomCalls = 0;

  const at = (address: number, length: number) => viewOf(memory, address, length);

  function buffers(list: number, count: number): Uint8Array[] {
    // Like POSIX's readv and writev, this takes a limited number. The program sees a short read or write.
    const length = Math.min(count, 1024);
    gauge.charge(HOST_PRICES.stream + length * HOST_PRICES.buffer);
    const pairs = at(list, length * 8);
    return Array.from({ length }, (_, index) =>
      bytesOf(at(pairs.getUint32(index * 8, true), pairs.getUint32(index * 8 + 4, true))),
    );
  }

  function give(address: number, value: number | bigint): number {
    if (typeof value === "number") at(address, 4).setUint32(0, value, true);
    else at(address, 8).setBigUint64(0, value, true);
    return ERRNO.success;
  }

  function clear(address: number, length: number): number {
    bytesOf(at(address, length)).fill(0);
    return ERRNO.success;
  }

  /** How long until a subscription's event. A stream is always ready. */
  function delayOf(subscription: DataView): bigint {
    if (subscription.getUint8(8) !== 0) return 0n;
    const isAbsolute = subscription.getUint16(40, true) & 1;
    const delay = subscription.getBigUint64(24, true) - (isAbsolute ? clock.now(subscription.getUint32(16, true)) : 0n);
    return delay > 0n ? delay : 0n;
  }

  return {
    args_sizes_get: (count: number, size: number) => give(count, 1) || give(size, PROGRAM_NAME.length),
    args_get(list: number, text: number) {
      bytesOf(at(text, PROGRAM_NAME.length)).set(PROGRAM_NAME);
      return give(list, text);
    },
    environ_sizes_get: (count: number, size: number) => give(count, 0) || give(size, 0),
    environ_get: () => ERRNO.success,
    sched_yield: () => ERRNO.success,
    clock_res_get: (_clock: number, result: number) => give(result, 1n),
    clock_time_get: (id: number, _precision: bigint, result: number) => give(result, clock.now(id)),

    random_get(address: number, length: number) {
      gauge.charge(HOST_PRICES.stream + length * HOST_PRICES.byte);
      const target = bytesOf(at(address, length));
      if (length > 0) target.set(createHash("shake128", { outputLength: length }).update(`${randomCalls++}`).digest());
      return ERRNO.success;
    },

    /** Sleeping moves the clock on at once. */
    poll_oneoff(list: number, events: number, count: number, result: number) {
      if (count === 0 || count > 1024) return ERRNO.invalid;
      gauge.charge(count * HOST_PRICES.stream);
      const waits = Array.from({ length: count }, (_, index) => {
        const subscription = at(list + index * SUBSCRIPTION_BYTES, SUBSCRIPTION_BYTES);
        return { id: subscription.getBigUint64(0, true), type: subscription.getUint8(8), delay: delayOf(subscription) };
      });
      const shortest = waits.reduce((first, wait) => (wait.delay < first.delay ? wait : first)).delay;
      clock.sleep(shortest);
      const due = waits.filter(({ delay }) => delay === shortest);
      clear(events, due.length * EVENT_BYTES);
      for (const [index, { id, type }] of due.entries()) {
        give(events + index * EVENT_BYTES, id);
        at(events + index * EVENT_BYTES, EVENT_BYTES).setUint8(10, type);
      }
      return give(result, due.length);
    },

    fd_read(fd: number, list: number, count: number, result: number) {
      if (fd !== 0 || !open.has(fd)) return ERRNO.badFile;
      const targets = buffers(list, count);
      if (input.length === 0 && targets.some(({ length }) => length > 0)) input = streams.read();
      const before = input.length;
      for (const target of targets) {
        target.set(input.subarray(0, target.length));
        input = input.subarray(target.length);
      }
      gauge.charge((before - input.length) * HOST_PRICES.byte);
      return give(result, before - input.length);
    },

    fd_write(fd: number, list: number, count: number, result: number) {
      if (fd === 0 || !open.has(fd)) return ERRNO.badFile;
      let written = 0;
      for (const bytes of buffers(list, count)) {
        gauge.charge(bytes.length * HOST_PRICES.byte);
        if (bytes.length > 0) streams.write(fd === 1 ? "output" : "errors", bytes.slice());
        written += bytes.length;
      }
      return give(result, written);
    },

    // The streams look like pipes: of no known type, and not seekable.
    fd_fdstat_get: (fd: number, result: number) =>
      open.has(fd) ? clear(result, 24) || give(result + 8, fd === 0 ? RIGHTS.read : RIGHTS.write) : ERRNO.badFile,
    fd_filestat_get: (fd: number, result: number) =>
      open.has(fd) ? clear(result, 64) || give(result + 32, fd === 0 ? (streams.inputSize ?? 0) : 0) : ERRNO.badFile,
    fd_fdstat_set_flags: (fd: number) => (open.has(fd) ? ERRNO.success : ERRNO.badFile),
    fd_seek: (fd: number) => (open.has(fd) ? ERRNO.notSeekable : ERRNO.badFile),
    fd_tell: (fd: number) => (open.has(fd) ? ERRNO.notSeekable : ERRNO.badFile),
    fd_close: (fd: number) => (open.delete(fd) ? ERRNO.success : ERRNO.badFile),

    proc_exit(status: number): never {
      if (status === 0) throw new Halt("exited");
      streams.write("errors", new TextEncoder().encode(`The program exited with status ${status | 0}.\n`));
      throw new Halt("crashed");
    },
  };
}
