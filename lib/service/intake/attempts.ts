import { type Envelope, MAX_ENVELOPE_BYTES, openEnvelope } from "../../challenge/entries/envelope.js";
import type { ChallengeFile } from "../../challenge/folder/files.js";
import { nameKey } from "../../challenge/folder/names.js";
import { inboxOf } from "../store/keys.js";
import type { StoredChallenge } from "../store/stored-challenge.js";

/** An entry that came through the API. */
export interface Attempt {
  level: string;
  attempt: number;
  file: ChallengeFile;
}

const ATTEMPT_PATH = /^entries\/([^/]+)\/([^/]+)\/([1-9]\d{0,14})\.entry$/;

export const isAttemptPath = (path: string, entrant: string): boolean => ATTEMPT_PATH.exec(path)?.[1] === entrant;

/** An entrant's attempts, by level and then by number. A level keeps its attempts when its name is respelt. */
export async function listAttempts(
  { store, name: challenge, levels }: StoredChallenge,
  entrant: string,
): Promise<Attempt[]> {
  const [root, folder] = [inboxOf(challenge), `entries/${entrant}/`];
  const positions = new Map(levels.map(({ id }, position) => [nameKey(id), position]));
  const found = (await store.list(root + folder)).flatMap(({ key, size, etag }) => {
    const [, , name = "", number] = ATTEMPT_PATH.exec(key.slice(root.length)) ?? [];
    const position = positions.get(nameKey(name)) ?? -1;
    const level = levels[position]?.id;
    if (!number || level === undefined) return [];
    return [{ position, level, attempt: Number(number), file: { path: key.slice(root.length), size, etag } }];
  });
  return found.sort((a, b) => a.position - b.position || a.attempt - b.attempt);
}

export async function readAttempt({ folder }: StoredChallenge, { file }: Attempt): Promise<Envelope | undefined> {
  return file.size > MAX_ENVELOPE_BYTES ? undefined : openEnvelope(await folder.read(file));
}
