import { bullets, literal, type Part, paragraphs } from "../text/markdown.js";
import type { Game, Level } from "./game.js";
import { watched } from "./play.js";

export interface DescribeOptions {
  /** Tells no more of the level than its brief does. */
  hidden?: boolean;
  /** Leaves out the layout, for a page or a terminal that draws the level itself. */
  drawn?: boolean;
  /** Asks for a program, which meets other levels too and so is told the rules of all pieces. */
  program?: { interactive: boolean };
}

const section = (heading: string, body: Part): Part => body && `## ${heading}\n\n${body}`;

function betterWin({ objective }: Level): string {
  if (!objective) return "A win in fewer steps is better.";
  const better = objective === "min" ? "lower" : "higher";
  return `A win with a ${better} score is better. The score is taken when the game ends, or else after your last move.`;
}

function programAnswer(answer: string, interactive: boolean): string {
  const task =
    "Write a program in Python or JavaScript, or a WASI module. It is run once for each level that it meets.";
  const debugging = "Print anything else to standard error. It must end with status 0.";
  if (!interactive)
    return paragraphs(
      `${task} It reads the level's file from standard input, and prints its moves as one run. ${debugging}`,
      answer,
    );
  return paragraphs(
    `${task} It reads a line of JSON from standard input and prints one move on a line, in turn, until its input ends. ${debugging}`,
    "Each line of input has `observation`, which is a text, and `moves`, the moves that it may play now. In a game with a secret it also has `view`. Otherwise the first line has `settings`, the text of the level's file.",
  );
}

/** The task as Markdown: the rules, the goal, the level and, last, how to write an answer. */
export function describeLevel(
  game: Game,
  level: Level,
  { hidden = false, drawn, program }: DescribeOptions = {},
): string {
  // The first view is what the player may know, so there is nothing more to hide.
  const isHidden = hidden && !level.view;
  const task = level.task(isHidden);
  const { Goal = "", ...facts } = level.brief;
  const factList = bullets(Object.entries(facts).map(([name, fact]) => literal(`${name}: ${fact}`)));
  const rest = program ? "Your program reads the rest of the level when it runs." : "The rest of the level is hidden.";
  const layout = isHidden ? rest : !drawn && watched(level, () => task.layout?.());
  const text = paragraphs(
    `# ${literal(game.id.charAt(0).toUpperCase() + game.id.slice(1))}`,
    section("Rules", program ? level.task(true).rules : task.rules),
    section("Goal", paragraphs(task.goal ?? literal(Goal).replace(/[^.!?…]$/, "$&."), betterWin(level))),
    section("Level", paragraphs(factList, layout)),
    section("How to answer", program ? programAnswer(task.answer, program.interactive) : task.answer),
  );
  return `${text}\n`;
}

/**
 * The task for a model that answers in one reply. The placeholder is no move, so a reply that repeats the prompt is
 * invalid, and is not credited with the prompt's examples.
 */
export const promptFor = (game: Game, level: Level): string =>
  `${describeLevel(game, level)}\nEnd your reply with your whole answer, written that way, between these tags:\n\n<answer>\nyour answer here\n</answer>\n`;
