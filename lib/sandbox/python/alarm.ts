// The timer behind `signal.alarm`. It follows the fuel's clock, so it rings at the same instruction in every run.

import { CLOCK, type Clock } from "../wasi/host.js";
import { Failure } from "./files.js";
import { type Machine, SIGNAL_FLAG } from "./machine.js";

/** The `ioctl` request with which scripts/python/patches/signal.py sets the timer. */
const SET_ALARM = 0x414c;
const SIGALRM = 14;

export function alarmCalls(machine: Machine, clock: Clock) {
  let due: bigint | undefined;

  function ringAt(time?: bigint): void {
    due = time;
    const address = (machine.gauge.exports[SIGNAL_FLAG] as WebAssembly.Global).value;
    machine.view(address, 4).setUint32(0, time === undefined ? 0 : 1, true);
  }

  return {
    __syscall_ioctl(_fd: number, request: number, rest: number) {
      // Nothing is a terminal.
      if (request !== SET_ALARM) throw new Failure("ENOTTY");
      const milliseconds = machine.view(rest, 4).getUint32(0, true);
      ringAt(milliseconds > 0 ? clock.now(CLOCK.monotonic) + BigInt(milliseconds) * 1_000_000n : undefined);
    },

    _Py_CheckEmscriptenSignals_Helper() {
      if (due === undefined || clock.now(CLOCK.monotonic) < due) return 0;
      ringAt(undefined);
      return SIGALRM;
    },
  };
}
