import { join } from "node:path";
import pMap from "p-map";
import { Challenge } from "../../../lib/challenge/challenge.js";
import { isEnvelopePath } from "../../../lib/challenge/entries/envelope.js";
import type { ChallengeFile } from "../../../lib/challenge/folder/files.js";
import { isSubmission, levelAt } from "../../../lib/challenge/folder/layout.js";
import { clutterReason, RESULT_FILES } from "../../../lib/challenge/folder/paths.js";
import { copyEntries } from "../../../lib/service/admin/copy-entries.js";
import { type LevelChange, planLevelChange, renameOf } from "../../../lib/service/admin/level-change.js";
import { challengeNameError, listWhole } from "../../../lib/service/store/inbox.js";
import { digestOf, inboxOf } from "../../../lib/service/store/keys.js";
import { MAX_ZIP_BYTES, MIB } from "../../../lib/text/limits.js";
import { counted, printable } from "../../../lib/text/wording.js";
import { type ExitStatus, Failure } from "../../failure.js";
import type { GameOptions } from "../../files/judge-argument.js";
import { localChallenge } from "../../files/local-challenge.js";
import { OutputFolder } from "../../files/output-folder.js";
import { gamesOf } from "../../files/plugins.js";
import { awaitResults } from "../../store/await-results.js";
import { openStore } from "../../store/open-store.js";
import { afterUpload, checkLevelChange, checkRenames, checkUpload, readRename } from "../../store/upload-checks.js";
import { say, warn } from "../../terminal/output.js";
import { progressBar } from "../../terminal/progress.js";

interface PushOptions extends GameOptions {
  store: string;
  out?: string;
  challenge?: string;
  prune?: boolean;
  rename?: string[];
  timeout: number;
}

const MAX_KEY_BYTES = 1024;
/** Many writes at once share a disk's syncs, and this stays within the AWS SDK's 50 connections. */
const SMALL_FILES_AT_ONCE = 48;

function uploadError({ path, size, error }: ChallengeFile, challenge: string): string | undefined {
  if (Buffer.byteLength(inboxOf(challenge) + path) > MAX_KEY_BYTES) return "Its path is too long for a bucket.";
  return size > MAX_ZIP_BYTES ? "It is larger than any entry or zip may be." : error;
}

/** Copies the entries that arrived during the upload, and only then deletes the originals. */
async function finishMoving(place: Parameters<typeof copyEntries>[0], change: LevelChange): Promise<void> {
  const copied = new Set(await copyEntries(place, change));
  await pMap(copied, (path) => place.store.delete(inboxOf(place.challenge) + path), { concurrency: 8 });
  say(`Carried ${counted(copied.size, "stored entry", "stored entries")} over.`);
  for (const { from, to } of change.moves)
    if (!copied.has(from)) warn(`${from} stays where it is, as ${to} holds another file.`);
}

export async function push(location: string, options: PushOptions): Promise<ExitStatus> {
  const games = await gamesOf(options);
  const renames = (options.rename ?? []).map(readRename);
  const folder = localChallenge(location, [], options);
  const challenge = options.challenge ?? folder.name;
  const nameError = challengeNameError(challenge);
  if (nameError) throw new Failure(`The challenge needs another name, given with --challenge. ${nameError}`);
  const files = folder.files.filter((file) => {
    const error = uploadError(file, challenge);
    // Skipping the file would make the service show too low a grade, where `grade` withholds it.
    if (error && !clutterReason(file.path))
      throw new Failure(`Nothing was uploaded, because of ${file.path}. ${error}`);
    return !error;
  });
  if (files.length === 0) throw new Failure(`${location} holds nothing to upload.`);
  const output = options.out === undefined ? undefined : new OutputFolder(options.out);
  const store = await openStore(options.store);
  const place = { store, challenge };
  const before = await listWhole(store, challenge);
  const stored = before.files;
  const local = new Set(folder.files.map(({ path }) => path));
  // Entries from the API are left out, since they were never in the local folder.
  const lacking = stored.filter(({ path }) => !local.has(path) && !isEnvelopePath(path));
  const isRenamedLevel = ({ path }: ChallengeFile) => renameOf(levelAt(path)?.id, renames) !== undefined;
  const extra = lacking.filter((file) => !isRenamedLevel(file));
  const dropped = options.prune ? lacking : lacking.filter(isRenamedLevel);

  const coming = afterUpload({ ...folder, files }, before, dropped);
  const uploaded = new Challenge(coming, games);
  await checkUpload(uploaded, before, (path) => (local.has(path) ? join(location, path) : inboxOf(challenge) + path));
  await checkRenames(renames, uploaded);
  output?.check(RESULT_FILES);
  const change = await planLevelChange(coming, stored, local, renames);
  checkLevelChange(change);
  // Entries are copied before the new level opens and deleted after the old one closes, so nobody regains an attempt.
  await copyEntries(place, change);

  const bar = progressBar("Uploading");
  const etags = new Map(stored.map(({ path, etag }) => [path, etag]));
  const upload = async (file: ChallengeFile) => {
    const bytes = await folder.read(file);
    // In a folder store the ETag is the content's digest, so unchanged files are skipped. A bucket gets every file.
    if (etags.get(file.path) !== digestOf(bytes)) await store.put(inboxOf(challenge) + file.path, bytes);
    bar.increment();
  };
  // Deletions come first, since in a folder store an old file may stand where a new folder goes.
  await pMap(dropped, ({ path }) => store.delete(inboxOf(challenge) + path), { concurrency: 8 });
  // Levels go before entries, since each new level makes the service check every entry again.
  const parts = [files.filter(({ path }) => !isSubmission(path)), files.filter(({ path }) => isSubmission(path))];
  bar.start(files.length, 0);
  try {
    for (const part of parts) {
      const small = part.filter(({ size }) => size <= MIB);
      const large = part.filter(({ size }) => size > MIB);
      await pMap(small, upload, { concurrency: SMALL_FILES_AT_ONCE });
      await pMap(large, upload, { concurrency: 8 });
    }
  } finally {
    bar.stop();
  }
  say(printable(`Uploaded ${counted(files.length, "file")} to ${inboxOf(challenge)}`));
  if (renames.length > 0) await finishMoving(place, change);
  if (extra.length > 0) {
    const which = printable(
      `${counted(extra.length, "stored file")} that this folder lacks, such as ${extra[0]?.path}`,
    );
    say(options.prune ? `Deleted ${which}` : `Kept ${which}. Add --prune to delete them.`);
  }
  return awaitResults({ store, games }, challenge, options.timeout, output);
}
