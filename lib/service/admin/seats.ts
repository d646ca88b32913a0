// Seats are numbered from 0 and taken in order, each on condition that it is free, so a limit needs no counter.
import pMap from "p-map";
import { readJson } from "../store/json.js";
import { entrantsOf } from "../store/keys.js";
import type { Store } from "../store/ports.js";
import type { Claim } from "./names.js";

const seatsOf = (challenge: string): string => `${entrantsOf(challenge)}seats/`;

const keyOf = (challenge: string, seat: number): string => `${seatsOf(challenge)}${seat}.json`;

/** Finds the end of the taken seats by exponential search, since a listing would grow with the challenge. */
async function seatAfterLast(store: Store, challenge: string): Promise<number> {
  let least = 0;
  let most = Infinity;
  for (let stride = 1; least < most; stride *= 2) {
    const seat = most === Infinity ? least + stride - 1 : Math.floor((least + most) / 2);
    if (await store.head(keyOf(challenge, seat))) least = seat + 1;
    else most = seat;
  }
  return least;
}

/** The key of a free seat among the first `most`, if there is one. */
export async function freeSeat(store: Store, challenge: string, most: number): Promise<string | undefined> {
  const next = await seatAfterLast(store, challenge);
  if (next < most) return keyOf(challenge, next);
  // A sign-up that failed has given its seat back, which leaves a gap.
  const taken = new Set((await store.list(seatsOf(challenge))).map(({ key }) => key));
  if (taken.size >= most) return undefined;
  return Array.from({ length: most }, (_, seat) => keyOf(challenge, seat)).find((key) => !taken.has(key));
}

/** The last seat is looked at first, which settles it in one request unless the challenge has been full. */
export const isFull = async (store: Store, challenge: string, most: number): Promise<boolean> =>
  most === 0 || (Boolean(await store.head(keyOf(challenge, most - 1))) && !(await freeSeat(store, challenge, most)));

export async function seatedNames(store: Store, challenge: string): Promise<string[]> {
  const seats = await store.list(seatsOf(challenge));
  const claims = await pMap(seats, ({ key }) => readJson<Claim>(store, key), { concurrency: 32 });
  return claims.flatMap((claim) => claim?.entrant ?? []);
}
