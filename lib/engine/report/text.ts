import { isError, type Problem } from "../../text/problems.js";
import { grouped, printable, quote } from "../../text/wording.js";
import type { Game } from "../game.js";
import { bestWord, type Objective } from "../objective.js";
import type { Analysis, Run, Verdict, WrittenMove } from "../run.js";
import type { ExplainedRun } from "./explained.js";
import type { Report } from "./report.js";

const REFUSALS = {
  "invalid-settings": "Board Configuration Invalid",
  "invalid-moves": "Move Configuration Invalid",
};

/** The heading of a report that has no runs. */
export const refusalText = (status: keyof typeof REFUSALS, problems: readonly Problem[]): string =>
  status === "invalid-moves" && problems.some(({ code, program }) => program || code === "agent-failed")
    ? "Program Failed"
    : REFUSALS[status];

/** One line, such as `moves, line 2, column 7: "Jump" is not a move.` */
export function problemText({ file, path, line, column, message }: Problem, fileName = file): string {
  const place = [fileName, path, line && `line ${line}`, column && `column ${column}`].filter(Boolean).join(", ");
  const cause = path && message.startsWith(`${path}: `) ? message.slice(path.length + 2) : message;
  return printable(`${place}: ${cause}`);
}

const BETTER = { min: "lower", max: "higher" };

/** A verdict's message, with the score if it counts. */
export const verdictText = ({ won, message, score }: Verdict): string =>
  printable(won && score !== undefined ? `${message} (score ${score})` : message);

export function analysisText(
  { par, gap, progress, firstMistake }: Analysis,
  objective?: Objective,
  mistake?: WrittenMove,
): string {
  // The percentage is rounded down, so that only a win shows 100%.
  const share = progress !== null && progress < 1 ? `Came ${Math.floor(progress * 100 + 1e-9)}% of the way. ` : "";
  const result = progress === null ? "How far it came is unknown. " : share;
  const better = objective ? BETTER[objective] : "fewer";
  const against = gap === 0 ? `A ${bestWord(objective)} win.` : `Par is ${par}${gap ? `, ${gap} ${better}` : ""}.`;
  const measure = par === null ? "No par is proved." : against;
  if (firstMistake === null) return result + measure;
  const written = mistake ? `, ${quote(mistake.command)}${mistake.line ? ` on line ${mistake.line}` : ""}` : "";
  return `${result}${measure} The first mistake is move ${firstMistake}${written}.`;
}

const indented = (text: string): string[] =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => `    ${printable(line.replaceAll("\t", "  "))}`);

/** A line for each of a program's draws. A shown draw also tells what went wrong. */
function drawLines(runs: readonly Run[]): string[] {
  const shownCount = runs.filter(({ draw }) => draw?.shown).length;
  return runs.flatMap((run, index) => {
    const { draw, program } = run;
    const name = draw?.shown ? `Shown draw ${index + 1}` : `Draw ${index + 1 - shownCount}`;
    const line = `${name}: ${verdictText(run)}${program?.fuel ? ` (fuel ${grouped(program.fuel)})` : ""}`;
    if (!draw?.shown) return line;
    return [
      line,
      ...draw.problems.map((problem) => `  ${problemText(problem, "output")}`),
      ...(draw.errors ? ["  Standard error:", ...indented(draw.errors)] : []),
    ];
  });
}

function linesOf(
  {
    game,
    objective,
    status,
    runs,
    problems,
  }: Pick<Report, "game" | "objective" | "status" | "problems"> & { runs: ExplainedRun[] },
  games: readonly Game[],
): string[] {
  if (status !== "scored") {
    const causes = problems.filter(isError);
    return [
      refusalText(status, problems),
      ...causes.flatMap((cause) => [`  ${problemText(cause)}`, ...(cause.log ? indented(cause.log) : [])]),
    ];
  }
  if (runs.some(({ program, draw }) => program && !draw?.shown)) return drawLines(runs);
  const isNumbered = runs.length > 1 || games.find(({ id }) => id === game)?.numbersSingleRun;
  return runs.map((run, index) => {
    const { analysis, mistake } = run;
    const line = `${isNumbered ? `Sequence ${index + 1}: ` : ""}${verdictText(run)}`;
    return analysis ? `${line}\n  ${analysisText(analysis, objective, mistake)}` : line;
  });
}

export const reportText = (report: Parameters<typeof linesOf>[0], games: readonly Game[]): string =>
  `${linesOf(report, games).join("\n")}\n`;

export const reportJson = (report: Report): string => `${JSON.stringify(report)}\n`;
