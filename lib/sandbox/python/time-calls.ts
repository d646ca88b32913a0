// The calls on time that Emscripten's C library makes. The time zone is UTC.

import { CLOCK, type Clock } from "../wasi/host.js";
import type { Machine } from "./machine.js";

const DAY_MS = 86_400_000;
/** A `struct tm` starts with this many integers. */
const TIME_FIELDS = 10;
const POLL_BYTES = 8;

export function timeCalls(machine: Machine, clock: Clock) {
  function writeTime(seconds: bigint, result: number): void {
    const date = new Date(Number(seconds) * 1000);
    const year = date.getUTCFullYear();
    const dayOfYear = Math.floor((date.getTime() - new Date(0).setUTCFullYear(year)) / DAY_MS);
    const time = [date.getUTCSeconds(), date.getUTCMinutes(), date.getUTCHours()];
    const fields = [...time, date.getUTCDate(), date.getUTCMonth(), year - 1900, date.getUTCDay(), dayOfYear, 0, 0];
    const view = machine.view(result, TIME_FIELDS * 4);
    for (const [index, value] of fields.entries()) view.setInt32(index * 4, value, true);
  }

  function readTime(address: number): bigint {
    const field = (index: number) => machine.view(address, TIME_FIELDS * 4).getInt32(index * 4, true);
    const date = new Date(0);
    date.setUTCFullYear(field(5) + 1900, field(4), field(3));
    const milliseconds = date.setUTCHours(field(2), field(1), field(0));
    if (Number.isNaN(milliseconds)) return -1n;
    const seconds = BigInt(milliseconds / 1000);
    writeTime(seconds, address);
    return seconds;
  }

  return {
    emscripten_date_now: () => Number(clock.now(CLOCK.realtime)) / 1e6,
    emscripten_get_now: () => Number(clock.now(CLOCK.monotonic)) / 1e6,
    _gmtime_js: writeTime,
    _localtime_js: writeTime,
    _mktime_js: readTime,
    _timegm_js: readTime,

    _tzset_js(offset: number, hasSummerTime: number, name: number, summerName: number) {
      for (const address of [offset, hasSummerTime]) machine.bytes(address, 4).fill(0);
      for (const address of [name, summerName]) machine.bytes(address, 4).set(new TextEncoder().encode("UTC\0"));
    },

    /** Every file is always ready, so only a poll of none waits. That is how a program sleeps. */
    __syscall_poll(list: number, count: number, milliseconds: number) {
      machine.gauge.charge(count * 10);
      const view = machine.view(list, count * POLL_BYTES);
      for (let at = 0; at < view.byteLength; at += POLL_BYTES) view.setUint16(at + 6, view.getUint16(at + 4));
      if (count === 0) clock.sleep(BigInt(Math.max(0, milliseconds | 0)) * 1_000_000n);
      return count;
    },
  };
}
