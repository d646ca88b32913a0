import { setTimeout as sleep } from "node:timers/promises";
import { Courier, type CourierOptions } from "../../service/webhooks/delivery/courier.js";
import { senderOf } from "../../service/webhooks/delivery/send.js";

const PAUSE_MS = 1_000;
const PAUSE_AFTER_ERROR_MS = 10_000;
/** One webhook's backlog keeps the others' next messages waiting no longer. */
const ROUND_MS = 5_000;

interface LocalCourierOptions extends Pick<CourierOptions, "store" | "hints" | "onTry"> {
  allowsPrivate: boolean;
  onError(error: unknown): void;
}

/** A look at a folder is free, so nobody calls this courier: it makes a round every second. Gives the way to stop it. */
export function startCourier({ allowsPrivate, onError, ...options }: LocalCourierOptions): () => Promise<void> {
  const stopping = new AbortController();
  const { signal } = stopping;
  const courier = new Courier({ ...options, send: senderOf({ allowsPrivate, stopping: signal }), now: Date.now });
  const keepGoing = async () => {
    while (!signal.aborted) {
      const endsAt = performance.now() + ROUND_MS;
      let pause = PAUSE_MS;
      await courier
        .makeRound(() => !signal.aborted && performance.now() < endsAt)
        .catch((error) => {
          onError(error);
          pause = PAUSE_AFTER_ERROR_MS;
        });
      await sleep(pause, undefined, { signal }).catch(() => undefined);
    }
  };
  const going = keepGoing();
  return () => {
    stopping.abort();
    return going;
  };
}
