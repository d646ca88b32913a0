// Seats are numbered from 0 and taken in order, each on condition that it is free. So `most` needs no counter.
import type { Entrant } from "../admin/tokens.js";
import { createOwn } from "../store/create-own.js";
import { entrantsOf } from "../store/keys.js";
import type { Store } from "../store/ports.js";

const keyOf = (challenge: string, seat: number): string => `${entrantsOf(challenge)}seats/${seat}.json`;

/** Looks in doubling strides from one that is no later, where a listing would grow with the challenge. */
export async function firstFreeSeat(store: Store, challenge: string, from = 0): Promise<number> {
  let [least, most] = [from, Infinity];
  for (let stride = 1; least < most; stride *= 2) {
    const seat = most === Infinity ? least + stride - 1 : Math.floor((least + most) / 2);
    if (await store.head(keyOf(challenge, seat))) least = seat + 1;
    else most = seat;
  }
  return least;
}

/** False when the last of `most` has gone. */
export async function takeSeat(store: Store, { challenge, entrant }: Entrant, from: number, most: number) {
  for (let seat = from; seat < most; seat = await firstFreeSeat(store, challenge, seat))
    if (await createOwn(store, keyOf(challenge, seat), Buffer.from(JSON.stringify({ entrant })))) return true;
  return false;
}
