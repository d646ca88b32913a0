// How a request reads what the last count left.
import { MIB } from "../../text/limits.js";
import { Damaged } from "../store/derived.js";
import { ledgerOf, reportsOf } from "../store/keys.js";
import { EMPTY_LEDGER, type Ledger, parseLedger } from "../store/ledger.js";
import type { Store } from "../store/ports.js";

/** A larger one has an index, unless that is lost or the first release wrote it. */
const MAX_LEDGER_BYTES = 64 * MIB;

export async function readSmallLedger(store: Store, challenge: string): Promise<Ledger> {
  const body = await store.get(ledgerOf(challenge), { start: 0, end: MAX_LEDGER_BYTES });
  const isNew = !body && !(await store.head(`${reportsOf(challenge)}standings.json`));
  // A first count may have come and gone between those two looks, which a second try shows.
  const ledger = isNew ? EMPTY_LEDGER : body && parseLedger(body.bytes);
  if (!ledger) throw new Damaged(`The ledger of ${challenge} is missing or damaged.`);
  return ledger;
}

/** It tries twice before it throws `Damaged`, since an index may be replaced while it is being read. */
export const withSecondTry = <Value>(read: () => Promise<Value>): Promise<Value> =>
  read().catch((error) => (error instanceof Damaged ? read() : Promise.reject(error)));
