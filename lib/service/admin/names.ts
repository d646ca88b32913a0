// Which names have been given out in a challenge. A name stays taken when its token is revoked.
import { createOwn } from "../store/create-own.js";
import { readJson } from "../store/json.js";
import { digestOf, entrantsOf } from "../store/keys.js";
import type { Store } from "../store/ports.js";

interface Named {
  challenge: string;
  entrant: string;
}

/** Names that differ only in case, or in the form of a letter, would share a folder on some disks, and mislead people. */
export const likeness = (name: string): string =>
  name
    .normalize("NFKC")
    .replace(/\p{DI}/gu, "")
    .toUpperCase()
    .toLowerCase();

const keyOf = ({ challenge, entrant }: Named): string =>
  `${entrantsOf(challenge)}names/${digestOf(likeness(entrant))}.json`;

/** True for the one caller who got it. */
export const claimName = (store: Store, named: Named): Promise<boolean> =>
  createOwn(store, keyOf(named), Buffer.from(JSON.stringify({ entrant: named.entrant })));

/** How the name was spelt when it was claimed, if it has been. */
export const spellingOf = async (store: Store, named: Named): Promise<string | undefined> =>
  (await readJson<Pick<Named, "entrant">>(store, keyOf(named)))?.entrant;

export const releaseName = (store: Store, named: Named): Promise<void> => store.delete(keyOf(named));
