import { writeDerived } from "../store/derived.js";
import { digestOf } from "../store/keys.js";
import type { Hint } from "../store/messages.js";
import type { Queue, Store } from "../store/ports.js";
import type { Message } from "./events.js";
import { folderIn, OUTBOX } from "./keys.js";

/** One file of a webhook's outbox. */
export interface Batch {
  at: number;
  messages: Message[];
  /** A file that the messages speak of, which is about to be written with this seal. */
  awaits?: { key: string; seal: string };
}

/** Only asks the courier to look now. It looks from time to time anyway. Like any hint, it has its group in a queue. */
export const CALL: Hint = { challenge: "" };

export interface WithCourier {
  courier?: Queue<Hint>;
}

/** The same batch always gets the same key, and keys sort by time. */
export function putInOutbox(store: Store, hook: string, batch: Batch): Promise<void> {
  const name = `${String(batch.at).padStart(15, "0")}-${digestOf(JSON.stringify(batch)).slice(0, 16)}`;
  return writeDerived(store, folderIn(OUTBOX, hook) + name, batch);
}

export const callCourier = async ({ courier }: WithCourier): Promise<void> => courier?.send([CALL]);
