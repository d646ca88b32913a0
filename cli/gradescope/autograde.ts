import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Challenge } from "../../lib/challenge/challenge.js";
import type { Config } from "../../lib/challenge/config/config.js";
import type { Entry, Inventory } from "../../lib/challenge/entries/inventory.js";
import type { Sender } from "../../lib/challenge/entries/senders.js";
import { viewFor } from "../../lib/challenge/exports/audience.js";
import type { Graded } from "../../lib/challenge/grade.js";
import { gradeAll } from "../../lib/challenge/grade-all.js";
import { attemptsAllowed } from "../../lib/challenge/marking/attempts.js";
import { withBundles } from "../../lib/engine/plugins/node.js";
import { GAMES } from "../../lib/games/index.js";
import { type GradescopeResults, gradescopeResults } from "../../lib/lms/gradescope/results.js";
import { configFor, readSubmission, refusalOf } from "../../lib/lms/gradescope/submission.js";
import type { ProgramRunner } from "../../lib/programs/runner.js";
import { LocalRunner } from "../../lib/sandbox/local-runner.js";
import { printable } from "../../lib/text/wording.js";
import { ProgramChallenge } from "../agent/program-challenge.js";
import { movesFilesIn } from "../agent/submissions.js";
import { Failure } from "../failure.js";
import { listFolder, readerOf } from "../files/local-files.js";
import { complain, showProblems } from "../terminal/output.js";
import { confine } from "./confine.js";
import { describeEntry } from "./describe.js";
import { CHALLENGE_FOLDER, MANIFEST_FILE, type Manifest, RUNTIMES_FOLDER } from "./manifest.js";

/** As in an export. Under entries/, a file could pass for one that the API stored, and so choose its own time. */
const SUBMITTED = "batches/gradescope/submission/";

const nameOf = (path: string): string => path.replace(SUBMITTED, "");

/** The problems may quote a level, so they go to the log, which only instructors see. */
async function validConfig(challenge: Challenge): Promise<Config> {
  const levels = await challenge.openLevels();
  const { config, problems } = await challenge.config();
  if (config && levels.length > 0 && levels.every(({ valid }) => valid)) return config;
  showProblems([...problems, ...levels.flatMap((level) => level.problems)]);
  throw new Failure("The challenge in the autograder is broken.");
}

const isSecret = (level: string, config: Config): boolean =>
  viewFor("entrant", config, Infinity).feedbackOn(level) !== "replay";

/** One student's entries, and what runs those that are programs. */
interface Work {
  challenge: Challenge;
  inventory: Inventory;
  runner: ProgramRunner;
}

async function mark(
  { challenge, inventory: { entries, skipped }, runner }: Work,
  sender: Sender,
  config: Config,
  notes: string[],
): Promise<GradescopeResults> {
  // Whatever the files are called, they are this student's.
  const own = <File extends { sender?: Sender }>(file: File) => (file.sender ? { ...file, sender } : file);
  const graded = new Map<string, Graded>();
  const keep = (each: Graded) => graded.set(each.entry.path, { ...each, moves: undefined });
  const tally = await gradeAll(challenge, { entries: entries.map(own), skipped: skipped.map(own) }, keep, () => runner);
  for (const { path, reason } of tally.failed) complain(printable(`${nameOf(path)}: ${reason}`));
  const hasRecipes = (await challenge.openLevels()).some(({ recipe }) => recipe);
  return gradescopeResults({
    sender,
    config,
    tally,
    notes,
    hasRecipes,
    nameOf,
    describe: (path, view) => describeEntry(challenge, graded.get(path) as Graded, nameOf(path), view),
  });
}

/** The moves files beside a native program. They are read before it runs, so that it cannot put anything in their place. */
async function readByHand(challenge: ProgramChallenge, config: Config): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (const entry of [...(await movesFilesIn(challenge, new Set(config.programs.keys()))).values()].flat()) {
    const content = await challenge.read(entry);
    if (!(content instanceof Uint8Array)) continue;
    challenge.answers.set(entry.path, { output: Buffer.from(content) });
    entries.push({ ...entry, file: { path: entry.path, size: content.length } });
  }
  return entries;
}

/** Grades the submission in Gradescope's folder `root`. `home` is an empty folder for a student's program. */
export async function autograde(root: string, home: string): Promise<GradescopeResults> {
  const read = (...path: string[]) => readFileSync(join(root, ...path), "utf8");
  const { name, plugins, program, trustAgent }: Manifest = JSON.parse(read("source", MANIFEST_FILE));
  const submission = readSubmission(read("submission_metadata.json"));
  const { sender, earlier } = submission;
  const files = [
    ...listFolder(join(root, "source", CHALLENGE_FOLDER)),
    ...listFolder(join(root, "submission"), SUBMITTED),
  ];
  const folder = { name, files, read: readerOf(files) };
  const games = withBundles(GAMES, plugins);
  const plain = new Challenge(folder, games);
  const config = configFor(submission, await validConfig(plain));
  const refusal = refusalOf(submission, config);
  if (refusal) return refusal;
  const runner = new LocalRunner({ runtimes: join(root, "source", RUNTIMES_FOLDER), games });
  const work = {
    challenge: plain,
    inventory: program ? { entries: [], skipped: [] } : await plain.inventory(),
    runner,
  };
  if (program) {
    const hasSecrets = config.programs.size > 0 || plain.levelIds.some((id) => isSecret(id, config));
    const workspace = confine(root, home, trustAgent === true || !hasSecrets);
    const agent = { sender, folder: `entries/${sender.entrant}`, workspace };
    const challenge = new ProgramChallenge(folder, games, program);
    work.challenge = challenge;
    work.inventory.entries = challenge.add(agent, await readByHand(challenge, config));
    await challenge.run(agent, (level) => isSecret(level, config));
  }
  if (config.maxAttempts === undefined) return mark(work, sender, config, []);
  const attempt = `This is attempt ${earlier.length + 1} of ${attemptsAllowed(sender, config)}.`;
  // The best of many files would be many attempts in one.
  return mark(work, sender, { ...config, count: "last" }, [attempt]);
}
