// What a webhook knows of a challenge. An event is whatever a count finds beyond that.
import type { Config } from "../../challenge/config/config.js";
import type { ChallengeFile } from "../../challenge/folder/files.js";
import { digestOf } from "../store/keys.js";
import type { Batch } from "./outbox.js";

export interface Told {
  /** The signs of files and announcements. None is forgotten, so one that goes and comes back is no news. */
  known: string[];
  /** Null for nobody, and missing until the first count. */
  leader?: string | null;
  /** Messages are stored here with what they tell, in one write, and only then copied to the outbox. */
  unsent?: Batch;
}

export interface Alarm {
  challenge: string;
  at: number;
}

const signOf = (...parts: unknown[]): string => digestOf(JSON.stringify(parts)).slice(0, 16);

/** Unlike a stamp, it stays the same through a rescore. `path` may lie inside the file, if that is a zip. */
export const signOfFile = ({ path: own, etag }: ChallengeFile, path = own): string => signOf(path, etag);

export const signOfAnnouncement = ({ at, text }: Config["announcements"][number]): string => signOf(at, text);
