import type { Inventory } from "../../lib/challenge/entries/inventory.js";
import type { ChallengeFolder } from "../../lib/challenge/folder/files.js";
import { findLevels, isConfig } from "../../lib/challenge/folder/layout.js";
import type { Game } from "../../lib/engine/game.js";
import { counted, printable, shortened } from "../../lib/text/wording.js";
import { Failure } from "../failure.js";
import { checkEntrantName } from "../files/entrant-name.js";
import type { LocalFile } from "../files/local-files.js";
import type { OutputFolder } from "../files/output-folder.js";
import { isWithin, resolveLinks } from "../files/paths.js";
import { say } from "../terminal/output.js";
import { progressBar } from "../terminal/progress.js";
import { labelOf } from "../terminal/summary.js";
import type { Answer } from "./answers.js";
import type { Secrets } from "./own-files.js";
import { ProgramChallenge } from "./program-challenge.js";
import { inPlace, type NativeProgram } from "./run-command.js";
import { submissionsIn } from "./submissions.js";
import { classWorkspaces, entrantWorkspace } from "./workspaces.js";

export interface AgentOptions {
  agent?: string;
  agentTimeout?: number;
  build?: string;
  entrant?: string;
  trustAgent?: boolean;
}

const DEFAULT_SECONDS = 10;
const MAX_LISTED = 20;
const DRAWS_NOTE = "See the report beside this file, which holds the moves of any draws.";

export function nativeProgramOf({ agent, agentTimeout, build, trustAgent }: AgentOptions): NativeProgram | undefined {
  if (agent?.trim())
    return { command: agent, seconds: agentTimeout ?? DEFAULT_SECONDS, build: build?.trim() || undefined };
  if ((agent ?? agentTimeout ?? build ?? trustAgent) === undefined) return undefined;
  throw new Failure("Give --agent the command that runs the program.");
}

/** One line: how it failed, and the first line of a build or the last of a program. */
function causeOf({ failure = "", stderr, log }: Answer): string {
  if (log !== undefined) return `${failure} ${log.split("\n")[0]}`.trim();
  const words = shortened(String(stderr).trim().split("\n").at(-1)?.trim() ?? "", 200);
  return `${failure}${words && ` It last said: ${words}`}`;
}

function sayFailures({ agents, answers }: ProgramChallenge, isClass: boolean): void {
  const lines: string[] = [];
  for (const [{ sender }, entries] of agents) {
    const given = entries.map(({ level, path }) => ({ level, ...answers.get(path) })).filter(({ ending }) => ending);
    const failures = given.filter(({ failure }) => failure);
    const [first] = failures;
    if (!isClass) {
      say(`The program answered ${given.length - failures.length} of ${counted(given.length, "level")}.`);
      lines.push(...failures.map((each) => `${each.level}: ${causeOf(each)}`));
    } else if (first) {
      lines.push(`${labelOf(sender)}${first.log === undefined ? ` on ${first.level}` : ""}: ${causeOf(first)}`);
    }
  }
  if (isClass) say(`Ran ${counted(agents.size, "program")}, of which ${lines.length} failed at least once.`);
  for (const line of lines.slice(0, MAX_LISTED)) say(printable(`  ${line}`));
  if (lines.length > MAX_LISTED) say(`  and ${lines.length - MAX_LISTED} more`);
}

/** When several programs all crash or fail to build, the command or the machine is the likelier cause. */
function checkSomeProgramWorks({ agents, answers }: ProgramChallenge): void {
  const given = [...answers.values()].filter(({ ending }) => ending);
  const [first] = given;
  const hasExited = ({ ending, scored }: Answer) =>
    ending !== "crashed" ||
    (scored && "report" in scored && scored.report.runs.some(({ program }) => program?.ending !== "crashed"));
  if (agents.size < 2 || !first || given.some(hasExited)) return;
  throw new Failure(
    `Every program failed, so nothing was graded. Check the commands, or show that they are right with a working program in entries/. ${causeOf(first)}`,
  );
}

/** A file of the challenge may be a link to a place outside it, so each file's real location counts too. */
function secretsOf({ files }: ChallengeFolder, locations: string[]): Secrets {
  const realOf = (file: object) => resolveLinks((file as LocalFile).location);
  const rules = [...files.filter(({ path }) => isConfig(path)), ...findLevels(files).flatMap((level) => level.files)];
  const named = locations.map(resolveLinks);
  const linked = files.filter(({ error }) => !error).map(realOf);
  const elsewhere = linked.filter((file) => !named.some((place) => isWithin(file, place)));
  return { places: [...named, ...elsewhere], rules: rules.map(realOf) };
}

/**
 * Opens the programs that `--agent` runs: one entrant's, or else everybody's. `locations` are hidden from them.
 */
export function openAgentArgument(
  folder: ChallengeFolder,
  games: readonly Game[],
  options: AgentOptions,
  locations: string[],
) {
  const program = nativeProgramOf(options);
  if (!program) throw new Failure("--entrant names whose program is run, so it needs --agent.");
  const entrant = options.entrant?.trim().normalize("NFC");
  const secrets = options.trustAgent ? undefined : secretsOf(folder, locations);
  const challenge = new ProgramChallenge(folder, games, program);
  const kept = () =>
    [...challenge.agents.values()].flat().map(({ path }) => ({
      path,
      errorsPath: `stderr/${path.replace(/^entries\//, "")}`,
    }));
  return {
    challenge,
    async inventory(listedIds?: ReadonlySet<string>): Promise<Inventory> {
      if (entrant !== undefined) {
        const sender = { entrant: checkEntrantName(entrant), name: entrant };
        const workspace = secrets ? entrantWorkspace(program, entrant, secrets) : inPlace({});
        return challenge.inventoryWith({ sender, folder: `entries/${entrant}`, workspace }, listedIds);
      }
      const { submissions, skipped } = await submissionsIn(challenge, listedIds);
      if (submissions.length === 0 && !skipped.some(({ sender }) => sender))
        throw new Failure("No entrant has files to run. Name a batch, or say whose program it is, with --entrant.");
      const workspaceOf = classWorkspaces(program, secrets);
      return {
        entries: submissions.flatMap((each) => challenge.add({ ...each, workspace: workspaceOf(each) }, each.byHand)),
        skipped,
      };
    },
    /** The files that keep the programs' output. */
    paths: () => kept().flatMap(({ path, errorsPath }) => [path, errorsPath]),
    async runAll(): Promise<void> {
      const bar = progressBar("Running programs");
      bar.start(challenge.agents.size, 0);
      try {
        // They run one at a time, so that none slows another down.
        for (const agent of challenge.agents.keys()) await challenge.run(agent).then(() => bar.increment());
      } finally {
        bar.stop();
      }
      checkSomeProgramWorks(challenge);
    },
    keep(folder: OutputFolder): void {
      for (const { path, errorsPath } of kept()) {
        const { output, stderr, failure, scored } = challenge.answers.get(path) ?? {};
        const note = scored ? ("reason" in scored ? scored.reason : DRAWS_NOTE) : failure;
        // A failed run's output is not kept, since it may be a win that would count if this file were graded again.
        folder.write(path, note ? `${note}\n` : output);
        folder.write(errorsPath, stderr?.length ? stderr : undefined);
      }
    },
    say: () => sayFailures(challenge, entrant === undefined),
  };
}
