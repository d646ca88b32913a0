import { counted } from "../../lib/input/wording.js";
import { Judge } from "../../lib/report/judge.js";
import { type Solution, solveWith } from "../../lib/report/solve.js";
import { EXIT, type ExitStatus } from "../failure.js";
import { readSettingsArgument } from "../local-files.js";
import { complain, isOneScreen, say, showProblems } from "../terminal.js";

export function verdictText({ result, steps = 0 }: Solution): string {
  if (result === "solved") return `can be won in ${counted(steps, "step")}, and no fewer`;
  return result === "unsolvable"
    ? "cannot be won"
    : "is unknown: the search ran out of states. Try a higher --max-states";
}

export async function solve(
  settingsPath: string,
  options: { game?: string; json?: boolean; maxStates?: number },
): Promise<ExitStatus> {
  const judge = new Judge(await readSettingsArgument(settingsPath), options.game);
  const { level, problems } = judge.loaded;
  const areInJson = options.json && !level;
  if (!(areInJson && isOneScreen())) showProblems(problems, () => settingsPath);
  const solution = solveWith(judge, options.maxStates);
  if (options.json) say(JSON.stringify(solution));
  // Standard output holds the moves alone, so that it can be saved as a file.
  else if (solution.moves) process.stdout.write(solution.moves);
  if (!options.json && !solution.problems) complain(`The level ${verdictText(solution)}.`);
  return solution.problems || solution.result === "unsolvable" ? EXIT.invalid : EXIT.done;
}
