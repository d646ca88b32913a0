import pMap from "p-map";
import { type Envelope, envelopePath, sealEnvelope } from "../../challenge/entries/envelope.js";
import type { OpenLevel } from "../../challenge/levels/levels.js";
import { maxRunsOn } from "../../challenge/marking/attempts.js";
import { PluginError, unlessPluginFails } from "../../engine/plugins/calls.js";
import type { Report } from "../../engine/report/report.js";
import { languageTagOf } from "../../programs/names.js";
import { readProgram } from "../../programs/read.js";
import { isError } from "../../text/problems.js";
import { counted } from "../../text/wording.js";
import { createOwn, UnsureWrite } from "../store/create-own.js";
import { digestOf, inboxOf } from "../store/keys.js";
import type { Handover } from "../store/ports.js";
import { admissionOf } from "./admission.js";
import { type Attempt, attemptsIn, foldersOf, readAttempt } from "./attempts.js";
import { type PastEntry, pastEntryReader } from "./history.js";
import { checkRuns, storageRefusal } from "./quotas.js";
import { Refusal } from "./refusal.js";
import { type RequestContext, timeText } from "./request-context.js";

export interface Submission {
  entrant: string;
  /** The display name that their token has. */
  name?: string;
  level: string;
  /** The moves file, or the program. */
  moves: Uint8Array;
  /** For a program: its language, or the name of its file. */
  language?: string;
  idempotencyKey?: string;
  /** Called with the receipt before anything is stored. It throws if the receipt could not be sent. */
  checkReceipt?(receipt: Receipt): void;
  /** Runs the write of an envelope, which gives false if another entry took its path first. */
  aroundWrite?(path: string, write: () => Promise<boolean>): Promise<boolean>;
}

export interface Receipt extends Pick<PastEntry, "report" | "state"> {
  attempt: number;
  receivedAt: string;
}

/** Each round stores one entry, so this many of an entrant's requests can race without any being turned away. */
const MAX_ROUNDS = 200;

const UNSURE = "The entry may or may not have been stored. Look at your entries before you send it again.";

function explain(error: unknown): never {
  throw error instanceof UnsureWrite ? Object.assign(new Refusal("busy", UNSURE), { cause: error.cause }) : error;
}

/** The input hash that an envelope will have once it is stored in a folder, where an ETag is the digest of the bytes. */
function inputHashOfEnvelope(
  { challenge }: RequestContext,
  entrant: string,
  level: string,
  path: string,
  bytes: Uint8Array,
) {
  const file = { path, size: bytes.length, etag: digestOf(bytes) };
  return challenge.inputHashOf({ path, level, file, sender: { entrant, name: entrant } });
}

async function checkMayEnter(context: RequestContext, entrant: string, level: OpenLevel, everyAttempt: Attempt[]) {
  const { refusal } = await admissionOf(context, entrant, level, everyAttempt);
  if (refusal?.code === "not-open") refusal.message += ` This one came at ${timeText(context.now)}.`;
  if (refusal) throw refusal;
}

function playIfValid(context: RequestContext, level: OpenLevel, { entrant, moves }: Submission): Report {
  if (moves.length === 0)
    throw new Refusal("invalid-moves", "The request has no body. Send the moves file as its body.");
  const maxRuns = maxRunsOn(level.id, context.config);
  const reading = context.callingPlugin(level.id, () => level.of(entrant))?.judge.read(moves);
  const runs = reading?.moves?.runEnds.length ?? 0;
  if (runs > maxRuns) {
    const rule = `The file holds ${counted(runs, "run")}, but an entry may hold ${maxRuns}.`;
    throw new Refusal("too-many-runs", `${rule} It was not played, and no attempt was used.`);
  }
  checkRuns(runs, context.config);
  if (reading?.isNonsense()) {
    throw new Refusal("invalid-moves", "The script holds no command that the game understands. No attempt was used.");
  }
  const report = context.callingPlugin(level.id, () => reading?.play().report);
  if (report?.status === "scored") return report;
  const problems = report?.problems.filter(({ file }) => file === "moves");
  throw new Refusal(
    "invalid-moves",
    `The moves are invalid, and no attempt was used. ${problems?.[0]?.message}`,
    problems,
  );
}

/** Reads a program without running it. Gives the language for its envelope, or the refusal if it is not valid. */
function checkProgram({ moves, language = "" }: Submission): { language?: string; refusal?: Refusal } {
  if (moves.length === 0)
    return { refusal: new Refusal("invalid-program", "The request has no body. Send the program as its body.") };
  const { program, problems } = readProgram(language, moves);
  if (program) return { language: languageTagOf(program) };
  const cause = problems.find(isError);
  const remedy =
    cause?.code === "unknown-language" && !language
      ? " Without a file's name, add ?language=python or javascript."
      : "";
  const message = `The program was not taken, and no attempt was used. ${cause?.message}${remedy}`;
  return { refusal: new Refusal(cause?.code === "too-large" ? "too-large" : "invalid-program", message, problems) };
}

function scoreAgain(level: OpenLevel, { entrant, moves }: Submission): Report | undefined {
  const report = unlessPluginFails(() => level.of(entrant)?.judge.score(moves));
  return report instanceof PluginError ? undefined : report;
}

/** Returns a function that finds the attempt with an idempotency key. It reads each envelope only once. */
function duplicateFinder(context: RequestContext, key: string | undefined) {
  const seen = new Set<string>();
  const match = async (attempt: Attempt): Promise<(Envelope & Attempt)[]> => {
    const envelope = await readAttempt(context.challenge, attempt);
    seen.add(attempt.file.path);
    return envelope && envelope.idempotencyKey === key ? [{ ...envelope, ...attempt }] : [];
  };
  return async (attempts: Attempt[]) => {
    const unseen = key === undefined ? [] : attempts.filter(({ file }) => !seen.has(file.path));
    return (await pMap(unseen, match, { concurrency: 8 })).flat()[0];
  };
}

/** Takes an entry. Once this resolves it is durably stored; if it is refused, nothing is, unless the refusal says so. */
export async function submit(
  context: RequestContext,
  submission: Submission,
  handover?: Handover,
): Promise<Receipt & { key: string }> {
  const { entrant, name, moves, idempotencyKey } = submission;
  const level = await context.challenge.level(context.findLevel(submission.level));
  const receivedAt = new Date(context.now).toISOString();
  const { language, refusal } = level.program ? checkProgram(submission) : {};
  const envelope = sealEnvelope({ receivedAt, idempotencyKey, name, language, moves });
  const folders = await foldersOf(context.challenge.store, context.challenge.name, entrant);
  const [folder = entrant] = folders;
  const findDuplicate = duplicateFinder(context, idempotencyKey);
  let report: Report | undefined;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const everyAttempt = await attemptsIn(context.challenge, folders);
    const attempts = everyAttempt.filter((each) => each.level === level.id);
    const duplicate = await findDuplicate(attempts);
    if (duplicate && (Buffer.compare(duplicate.moves, moves) !== 0 || (language && language !== duplicate.language))) {
      throw new Refusal(
        "key-reused",
        `Attempt ${duplicate.attempt} has this Idempotency-Key but ${level.program ? "another program" : "other moves"}. Send a new key.`,
      );
    }
    if (!duplicate) {
      await checkMayEnter(context, entrant, level, everyAttempt);
      const unfit = refusal ?? storageRefusal(everyAttempt, envelope);
      if (unfit) throw unfit;
    }
    if (!level.program) report ??= duplicate ? scoreAgain(level, submission) : playIfValid(context, level, submission);
    const attempt = duplicate?.attempt ?? (attempts.at(-1)?.attempt ?? 0) + 1;
    const past = duplicate && level.program && (await pastEntryReader(context, entrant)(duplicate));
    const isPending = level.program && context.view.feedbackOn(level.id) !== "none";
    const receipt: Receipt = {
      attempt,
      receivedAt: duplicate?.receivedAt ?? receivedAt,
      report: past ? past.report : report && context.view.report(level.id, report),
      state: past ? past.state : isPending ? "pending" : undefined,
    };
    const path = envelopePath(folder, level.id, attempt);
    const key = inboxOf(context.challenge.name) + path;
    submission.checkReceipt?.(receipt);
    if (duplicate) return { ...receipt, key };
    // The report is handed over before the write, so that a worker that finds the entry finds its report too.
    if (report) await handover?.keep(await inputHashOfEnvelope(context, folder, level.id, path, envelope), report);
    const write = () => createOwn(context.challenge.store, key, envelope);
    if (await (submission.aroundWrite?.(path, write) ?? write()).catch(explain)) return { ...receipt, key };
  }
  throw new Refusal("busy", "Too many of your entries arrived at once, and this one was not stored. Send it again.");
}
