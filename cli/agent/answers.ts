// Builds one entrant's native program, and runs it on every level and draw.
import { hash } from "node:crypto";
import type { Challenge } from "../../lib/challenge/challenge.js";
import type { Entry } from "../../lib/challenge/entries/inventory.js";
import type { Sender } from "../../lib/challenge/entries/senders.js";
import type { Outcome } from "../../lib/challenge/grade.js";
import type { OpenLevel } from "../../lib/challenge/levels/levels.js";
import type { Judge } from "../../lib/engine/judge.js";
import { PluginError } from "../../lib/engine/plugins/calls.js";
import type { Execution } from "../../lib/programs/program.js";
import { programReport, scoreExecution } from "../../lib/programs/score.js";
import type { Content } from "../../lib/text/content.js";
import { shortened } from "../../lib/text/wording.js";
import { checkingCauses } from "./causes.js";
import { type CommandResult, type NativeProgram, NoVerdict, type Runner, type Workspace } from "./run-command.js";
import { runOnDraw } from "./run-on-draw.js";

/** Whose program is run, and among which files. */
export interface Agent {
  sender: Sender;
  /** The folder of its entries, such as `entries/ada`. */
  folder: string;
  workspace: Workspace;
  /** In a class, the names of the entrant's files that could not be unpacked. */
  lacking?: string[];
}

/**
 * What a program did on one level. `scored` is set where it met draws, or has no verdict. Then the rest is that of its
 * first draw that failed, or else of its last.
 */
export type Answer = Partial<CommandResult> & {
  scored?: Outcome;
  /** Set when the build failed: what it printed, or the start and the end of that. */
  log?: string;
};

/** An answer as the moves file that is graded. */
export const contentOf = ({ output = Buffer.alloc(0), failure, log }: Answer): Content =>
  failure ? { sha256: hash("sha256", output), unreadable: failure, code: "agent-failed", log } : output;

/** The build is not marked on its time. This only ends one that hangs. */
const BUILD_SECONDS = 600;
const QUOTED_BUILD_LINES = 30;

/** The answer to every level, if the build fails. It has seen no level, so its entrant may read all that it says. */
async function failedBuild(run: Runner, command: string): Promise<Answer | undefined> {
  const result = await run({ command, seconds: BUILD_SECONDS, isBuild: true });
  if (!result.failure) return undefined;
  if (result.ending === "timed-out") throw new NoVerdict(result.failure);
  const stderr = Buffer.concat([result.output, result.stderr]);
  const lines = stderr.toString().trim().split(/\r?\n/).filter(Boolean);
  // A compiler starts with the first error, and a build tool ends with it.
  const half = QUOTED_BUILD_LINES / 2;
  const quoted = lines.length > QUOTED_BUILD_LINES ? [...lines.slice(0, half), "…", ...lines.slice(-half)] : lines;
  const log = quoted.map((line) => shortened(line, 200)).join("\n");
  return { ending: "crashed", failure: result.failure, stderr, log };
}

/** One run of the program: on a level, or on one draw of a level that takes programs. */
interface Task {
  entry: Entry;
  level: OpenLevel;
  judge: Judge;
  isSecret: boolean;
}

/** A broken level has no tasks, since a broken recipe's file would show the program its seed. */
function tasksOn(entry: Entry, level: OpenLevel, isSecret: boolean): Task[] {
  if (!level.valid) return [];
  if (!level.program) return [{ entry, level, judge: level.of(entry.sender.entrant)?.judge as Judge, isSecret }];
  // The shown and the counted draw of a fixed level are the same, so the program runs once.
  const draws = level
    .draws()
    .filter(({ judge }, index, all) => all.findIndex((each) => each.judge === judge) === index);
  return draws.map(({ judge, shown }) => ({ entry, level, judge, isSecret: !shown }));
}

/** A native program has no one file to hash, so its report holds the hash of all that it wrote. */
function scoreDraws(level: OpenLevel, executions: Map<Judge, Execution>, withProgress: boolean): Outcome {
  const draws = level.draws().map((draw) => ({ draw, execution: executions.get(draw.judge) as Execution }));
  const runs = draws.map(({ draw, execution }) => scoreExecution(draw, execution, withProgress));
  const digest = `sha256:${hash("sha256", Buffer.concat(draws.map(({ execution }) => execution.output)))}`;
  const judge = level.of("")?.judge as Judge;
  const report = programReport({ problems: [], digest }, judge, runs);
  return { report: { ...report, status: "scored", program: { language: "native", runtime: "host" } }, judge };
}

/** On a level that takes programs, a failed build is reported like a program that cannot be read. */
function withoutDraws(unbuilt: Answer, level: OpenLevel): Answer {
  const judge = level.program && level.of("")?.judge;
  return judge ? { ...unbuilt, scored: { report: judge.score(contentOf(unbuilt)), judge } } : unbuilt;
}

/** Answers all of one program's entries. `isSecret` says which levels the entrant may not be shown. */
export async function answerAll(
  challenge: Challenge,
  { command, seconds, build }: NativeProgram,
  { workspace, lacking }: Agent,
  entries: Entry[],
  isSecret: (level: string) => boolean = () => false,
): Promise<Map<Entry, Answer>> {
  const answers = new Map<Entry, Answer>(entries.map((entry) => [entry, {}]));
  const withProgress = await challenge.needsProgress();
  /** Keeps a failure that is not the program's from becoming a grade. */
  const unlessFailed = async (affected: Entry[], work: () => unknown) => {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof NoVerdict || error instanceof PluginError)) throw error;
      for (const entry of affected) {
        const scored =
          error instanceof PluginError
            ? { reason: error.on(entry.level) }
            : { reason: `${error.message} Grade it again, or give an override.`, isServiceFault: true };
        answers.set(entry, { scored });
      }
    }
  };

  const tasks: Task[] = [];
  for (const entry of entries) {
    const level = await challenge.level(entry.level);
    await unlessFailed([entry], () => tasks.push(...tasksOn(entry, level, isSecret(level.id))));
  }
  // Where files last, a program could keep a secret level and print it on one that is shown. So those come first.
  tasks.sort((a, b) => Number(a.isSecret) - Number(b.isSecret));

  const executions = new Map<Judge, Execution>();
  const perform = async (run: Runner, { entry, level, judge }: Task) => {
    const variables = { MOVEJUDGE_LEVEL: level.id, MOVEJUDGE_GAME: level.game ?? "" };
    const runStep: Parameters<typeof runOnDraw>[0] = async (step) => {
      const result = await run({ command, seconds, variables, ...step });
      if (!answers.get(entry)?.failure) answers.set(entry, result);
      return result;
    };
    if (!level.program) return runStep({ input: judge.playerFile as Uint8Array });
    executions.set(judge, await runOnDraw(runStep, judge, level.program.interactive));
    if (level.draws().every((draw) => executions.has(draw.judge)))
      answers.set(entry, { ...answers.get(entry), scored: scoreDraws(level, executions, withProgress) });
  };
  await unlessFailed(entries, () =>
    workspace(async (unchecked) => {
      const run = checkingCauses(unchecked, lacking);
      const unbuilt = build && (await failedBuild(run, build));
      for (const task of tasks) {
        if (unbuilt) answers.set(task.entry, withoutDraws(unbuilt, task.level));
        else if (!answers.get(task.entry)?.scored) await unlessFailed([task.entry], () => perform(run, task));
      }
    }),
  );
  return answers;
}
