// The sign-up code, and the limit on guesses at it.
import { randomUUID } from "node:crypto";
import { likeness } from "../admin/names.js";
import { Refusal } from "../intake/refusal.js";
import type { Visit } from "../intake/visit.js";
import { digestOf, entrantsOf } from "../store/keys.js";

/** Enough for the slips of a class behind one address. */
const MAX_WRONG = 20;
const WINDOW_MS = 5 * 60_000;

/** Addresses fall into 256 groups, which bounds both what is stored and what somebody with many addresses gains. */
const groupOf = (address: string): string => digestOf(address).slice(0, 2);

/** As digests, so that the time taken tells nothing. A phone may have changed the case, or added a space. */
const isSame = (...codes: [string, string]): boolean =>
  new Set(codes.map((code) => digestOf(likeness(code.trim())))).size === 1;

export async function checkCode({ challenge, config, now }: Visit, given: string, address = ""): Promise<void> {
  const { store, name } = challenge;
  const code = config.signUp?.code;
  if (code === undefined) return;
  if (!given.trim()) throw new Refusal("wrong-code", "Signing up needs the code that the organiser gave out.");
  const folder = `${entrantsOf(name)}guesses/${groupOf(address)}/`;
  const guesses = (await store.list(folder)).map(({ key }) => ({
    key,
    countsFor: Number.parseInt(key.slice(folder.length), 10) + WINDOW_MS - now,
  }));
  const waits = guesses.map(({ countsFor }) => countsFor).filter((wait) => wait > 0);
  // The right code is turned away too, or this answer would mean "wrong".
  if (waits.length >= MAX_WRONG) {
    const detail = "Too many wrong codes have come from your network. Try again in a few minutes.";
    throw new Refusal("too-many-guesses", detail).retryAfter(Math.min(...waits));
  }
  if (isSame(given, code)) return;
  await store.put(`${folder}${now}-${randomUUID()}`, Buffer.from("{}"));
  await Promise.all(guesses.map(({ key, countsFor }) => countsFor <= 0 && store.delete(key)));
  throw new Refusal("wrong-code", "That is not the code. Ask the organiser for it.");
}
