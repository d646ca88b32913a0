import { randomBytes } from "node:crypto";
import pMap from "p-map";
import { findToken, issueToken, revokeToken } from "../../lib/service/admin/tokens.js";
import { inputOf, notesOf, outputOf } from "../../lib/service/bulk/upload.js";
import {
  derivedKey,
  entrantsOf,
  failuresOf,
  inboxOf,
  reportsOf,
  summaryCacheOf,
} from "../../lib/service/store/keys.js";
import type { Store } from "../../lib/service/store/ports.js";

const ENTRANT = "doctor";
export const LEVEL = "sample";
export const ENTRY = `entries/${ENTRANT}/${LEVEL}.txt`;
export const WINNING_MOVES = "Up Right Right Right Right Up Up Up Up Up";

const SETTINGS = {
  Size: 5,
  MineCount: 5,
  StartPosition: { XCoordinate: 0, YCoordinate: 0 },
  EndPosition: { XCoordinate: 4, YCoordinate: 4 },
  Seed: "meadow",
};

/** The entrant is hidden, so that no chat announces the sample. */
const CONFIG = { entrants: { [ENTRANT]: { status: "hidden" } } };

/** A challenge with one entry, and a file with one pair. They take different ways through the workers. */
export class Sample {
  readonly name = `movejudge-doctor-${randomBytes(6).toString("hex")}`;
  #token?: string;

  constructor(readonly store: Store) {}

  async upload(): Promise<void> {
    const put = (key: string, text: string) => this.store.put(key, Buffer.from(text));
    const inbox = inboxOf(this.name);
    await put(`${inbox}challenge.json`, JSON.stringify(CONFIG));
    await put(inbox + ENTRY, WINNING_MOVES);
    await put(`${inbox}levels/${LEVEL}.json`, JSON.stringify(SETTINGS));
    await put(inputOf(this.name), `${JSON.stringify({ settings: SETTINGS, moves: WINNING_MOVES })}\n`);
  }

  /** A token that opens only the sample. */
  async token(): Promise<string> {
    this.#token ??= await issueToken(
      this.store,
      { role: "entrant", challenge: this.name, entrant: ENTRANT },
      Date.now(),
    );
    return this.#token;
  }

  /** The uploads go first. A worker that still writes something then gets their removal's event, and deletes it. */
  async remove(): Promise<void> {
    const { store, name } = this;
    const record = this.#token && (await findToken(store, this.#token));
    if (record) await revokeToken(store, record);
    const made = [reportsOf, outputOf, notesOf, failuresOf, entrantsOf].map((folderOf) => folderOf(name));
    if (await store.head(inputOf(name))) await store.delete(inputOf(name));
    for (const folder of [inboxOf(name), ...made, derivedKey(name, "")])
      await pMap(await store.list(folder), ({ key }) => store.delete(key), { concurrency: 8 });
    if (await store.head(summaryCacheOf(name))) await store.delete(summaryCacheOf(name));
  }
}
