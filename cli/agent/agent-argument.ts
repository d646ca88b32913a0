import type { ChallengeFolder } from "../../lib/challenge/folder/files.js";
import type { Game } from "../../lib/engine/game.js";
import { counted, printable, shortened } from "../../lib/text/wording.js";
import { Failure } from "../failure.js";
import { checkEntrantName } from "../files/entrant-name.js";
import type { OutputFolder } from "../files/output-folder.js";
import { say } from "../terminal/output.js";
import type { Program } from "./run-program.js";
import { Trial } from "./trial.js";

export interface AgentOptions {
  agent?: string;
  agentTimeout?: number;
  entrant?: string;
}

const USUAL_SECONDS = 10;

export function programOf({ agent, agentTimeout }: AgentOptions): Program | undefined {
  if (agent?.trim()) return { command: agent, seconds: agentTimeout ?? USUAL_SECONDS };
  if (agent === undefined && agentTimeout === undefined) return undefined;
  throw new Failure("Give --agent the command that runs the program.");
}

const lastLineOf = (errors: Buffer): string => shortened(errors.toString().trim().split("\n").at(-1) ?? "", 200);

function sayEndings({ endings }: Trial): void {
  const failures = [...endings].filter(([, { fault }]) => fault);
  say(`The program answered ${endings.size - failures.length} of ${counted(endings.size, "level")}.`);
  for (const [level, { fault, errors }] of failures) {
    const words = lastLineOf(errors);
    say(printable(`  ${level}: ${fault}${words && ` It last said: ${words}`}`));
  }
}

/** The program named on the command line, and the files that keep what it wrote. */
export function openAgentArgument(folder: ChallengeFolder, games: readonly Game[], options: AgentOptions) {
  const program = programOf(options);
  if (!program) throw new Failure("--entrant names whose program is run, so it needs --agent.");
  if (options.entrant === undefined) throw new Failure("Say whose program it is, with --entrant.");
  const entrant = checkEntrantName(options.entrant.trim().normalize("NFC"));
  const trial = new Trial(folder, games, { entrant, name: entrant }, program);
  const kept = trial.answers.map(({ path, level }) => ({ level, path, errorsPath: `stderr/${entrant}/${level}.txt` }));
  return {
    trial,
    paths: kept.flatMap(({ path, errorsPath }) => [path, errorsPath]),
    keep(folder: OutputFolder): void {
      for (const { level, path, errorsPath } of kept) {
        const { output, errors } = trial.endings.get(level) ?? {};
        folder.write(path, output);
        folder.write(errorsPath, errors?.length ? errors : undefined);
      }
    },
    say: () => sayEndings(trial),
  };
}
