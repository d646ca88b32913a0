import { Argument, Command, InvalidArgumentError, Option } from "commander";
import { LEAST_DIFFICULTY, MOST_DIFFICULTY, USUAL_DIFFICULTY } from "../lib/engine/generate/draft.js";
import { MAX_STATES } from "../lib/engine/solve/search.js";
import { PLAYABLE_GAMES } from "../lib/games/playable.js";
import manifest from "../package.json" with { type: "json" };
import type { COMMANDS } from "./commands/index.js";
import { run } from "./commands/run.js";
import type { ExitStatus } from "./failure.js";

/** Commander hands an action the arguments and options that its command declares. */
type Action = (...args: never[]) => Promise<ExitStatus>;

const settingStatus =
  (action: Action) =>
  async (...args: unknown[]): Promise<void> => {
    process.exitCode = await action(...(args as never[]));
  };

/** A command's code is loaded only when it runs, which keeps every other command quick to start. */
const lazily = (name: keyof typeof COMMANDS) =>
  settingStatus(async (...args) => {
    const { COMMANDS } = await import("./commands/index.js");
    const action: Action = await COMMANDS[name]();
    return action(...args);
  });

const GAME_IDS = PLAYABLE_GAMES.map(({ id }) => id);

const gameOption = () => new Option("--game <game>", "the game, if the settings do not show it");

function wholeNumber(least: number, most: number) {
  return (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

function difficulties(text: string): { from: number; to: number } {
  const [, from = "", to = from] = /^(.*?)(?:\.\.(.*))?$/s.exec(text) ?? [];
  const read = wholeNumber(LEAST_DIFFICULTY, MOST_DIFFICULTY);
  return { from: read(from), to: read(to) };
}

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

const budgetOption = () =>
  new Option("--max-states <count>", "how many states the solver may keep").argParser(wholeNumber(1, MAX_STATES));

const storeOption = () => new Option("--store <store>", "a folder, or s3://BUCKET").makeOptionMandatory();

const timeoutOption = () =>
  new Option("--timeout <minutes>", "how long to wait for the results").argParser(wholeNumber(1, 10_000)).default(30);

function seconds(text: string): number {
  if (Number(text) > 0 && Number(text) <= 86_400) return Number(text);
  throw new InvalidArgumentError("Give a number above 0, up to 86400.");
}

const agentTimeoutOption = () =>
  new Option("--agent-timeout <seconds>", "the program's time for each level; 10 by default").argParser(seconds);

export const program = new Command("movejudge")
  .description("Scores move files and command scripts, for one entry or a whole class.")
  .version(manifest.version)
  .showHelpAfterError("Add --help to see how to use it.")
  .exitOverride();

program
  .command("run")
  .description("play moves files on their settings and print the reports")
  .argument("<settings>", "a settings file, or a world's folder or zip")
  .argument("<moves...>", "moves files or scripts; - is standard input")
  .addOption(gameOption())
  .option("--json", "print one JSON report a line")
  .option("--replay <file.html>", "write a page that replays them, and works offline")
  .option("--transcript", "also say what each command did")
  .option("--analyse", "also give each run's par, progress and first mistake")
  .option("--require-win", "exit with 3 unless each file has a winning run")
  .action(settingStatus(run));

program
  .command("play")
  .description("play a level by hand")
  .argument("<settings>", "a settings file, or a world's folder or zip")
  .addOption(gameOption())
  .option("--record <file>", "save what was played as a moves file")
  .action(lazily("play"));

program
  .command("grade")
  .description("grade a challenge folder and write reports, standings and gradebooks")
  .argument("<folder>", "the challenge folder")
  .argument("[batches...]", "more zips or folders of entries, such as a Canvas or Moodle download")
  .requiredOption("--out <folder>", "where the results go")
  .option("--compare <folder>", "list whose grade differs from the results in this folder")
  .option("--gradebook <csv>", "fill in a copy of this Canvas or Moodle export")
  .option("--column <heading>", "the gradebook's column that takes the grades")
  .option("--words <list>", 'for a Moodle scale: the least points for each word, as "Fail=0,Pass=50"')
  .option("--scale", "scale the points to that column's maximum")
  .option("--times <csv>", "when each entrant handed in, for the late penalty")
  .option("--feedback <folder|zip>", "write a page for each entrant; a zip goes back into Canvas or Moodle")
  .option("--junit <file.xml>", "write a JUnit suite for each entrant, with a case for each level")
  .option(
    "--agent <command>",
    "run this program on each level, with the settings on its input and the moves on its output",
  )
  .option("--entrant <name>", "whose program it is")
  .addOption(agentTimeoutOption())
  .action(lazily("grade"));

program
  .command("score")
  .description("score pairs of a level and its moves, one JSON line each, and print a line for each")
  .argument("<pairs.jsonl>", "it may be gzipped; - is standard input")
  .option("--levels <folder>", 'the levels that a line\'s "level" may name')
  .option("--analyse", "also give each run's par, progress and first mistake")
  .option("--extract", "take the moves out of prose")
  .option("--group-by <field>", "summarise each value of this field apart")
  .option("--summary <file.csv>", "also write the summary as a table")
  .addOption(storeOption().makeOptionMandatory(false))
  .addOption(timeoutOption())
  .action(lazily("score"));

program
  .command("check")
  .description("validate a challenge or a level, and prove that it can be won")
  .argument("<path>", "a challenge folder, or one level's settings")
  .option("--write", "put each level's shortest win into challenge.json as its par")
  .addOption(gameOption())
  .addOption(budgetOption())
  .action(lazily("check"));

program
  .command("solve")
  .description("print a shortest win")
  .argument("<settings>", "a settings file, or a world's folder or zip")
  .option("--json", "print the result, steps and moves as JSON")
  .addOption(gameOption())
  .addOption(budgetOption())
  .action(lazily("solve"));

program
  .command("generate")
  .description("make levels, each with a solution and its par")
  .argument("<game>", `${GAME_IDS.join(", ")}, or a plug-in's id`)
  .addOption(
    new Option("--difficulty <1..10>", "one difficulty, or a range such as 2..8")
      .argParser(difficulties)
      .default({ from: USUAL_DIFFICULTY, to: USUAL_DIFFICULTY }, String(USUAL_DIFFICULTY)),
  )
  .option("--seed <text>", "the same seed gives the same levels; random by default")
  .option("--count <number>", "how many; by default one for each difficulty", wholeNumber(1, 100_000_000))
  .option("--out <folder>", "write a challenge folder instead of JSON lines")
  .action(lazily("generate"));

program
  .command("handout")
  .description("write each entrant's own levels, from a challenge's recipes")
  .argument("<folder>", "the challenge folder")
  .addOption(new Option("--entrant <name>", "one entrant").conflicts("roster"))
  .option("--roster <csv>", "a list of entrants, a Canvas export or a Moodle worksheet")
  .option("--column <heading>", "the roster's column that names them")
  .requiredOption("--out <folder>", "where they go; a .zip is named for Moodle's feedback files")
  .action(lazily("handout"));

program
  .command("gradescope")
  .description("make an autograder for Gradescope from a challenge folder")
  .argument("<folder>", "the challenge folder")
  .requiredOption("--out <zip>", "the zip to upload")
  .option("--agent <command>", "submissions are programs: run this in each, once for each level")
  .addOption(agentTimeoutOption())
  .action(lazily("gradescope"));

program
  .command("init")
  .description("start a challenge folder from a sample")
  .addArgument(new Argument("[game]").choices(GAME_IDS))
  .argument("[folder]", "a new or empty folder")
  .option("--own-game <folder>", "instead, start a game of your own: a plug-in, a level, entries and a test")
  .action(lazily("init"));

program
  .command("import")
  .description("split a collection of Sokoban text maps into a challenge folder")
  .argument("<file>", "the collection")
  .requiredOption("--out <folder>", "the challenge folder to write")
  .action(lazily("import"));

program
  .command("push")
  .description("upload a challenge folder to the service and wait for its results")
  .argument("<folder>", "the challenge folder")
  .addOption(storeOption())
  .option("--out <folder>", "fetch the results into this folder")
  .option("--challenge <name>", "its name in the service, if not the folder's")
  .option("--prune", "delete stored files that the folder lacks, other than entries made through the API")
  .option("--rename <old=new>", "a level has a new name: carry its stored entries over; repeatable", collect)
  .addOption(timeoutOption())
  .action(lazily("push"));

program
  .command("rescore")
  .description("have the service score a whole challenge again")
  .argument("<challenge>", "its name")
  .addOption(storeOption())
  .option("--out <folder>", "fetch the results into this folder")
  .addOption(timeoutOption())
  .action(lazily("rescore"));

program
  .command("export")
  .description("fetch a challenge folder from the service, entries included")
  .argument("<challenge>", "its name")
  .addOption(storeOption())
  .requiredOption("--out <folder>", "a new folder, or an earlier export to add to")
  .action(lazily("export"));

program
  .command("serve")
  .description("run the whole service, with its API and web page, in one process")
  .option("--store <folder>", "where challenges, results and tokens are kept", "movejudge-store")
  .option("--port <number>", "0 takes any free port", wholeNumber(0, 65_535), 8080)
  .option("--host <address>", "on any but loopback, evaluate needs a token too", "127.0.0.1")
  .option("--require-tokens", "evaluate needs a token on loopback too, as behind a proxy")
  .option("--allow-private-webhooks", "send webhooks to private, loopback and link-local addresses too")
  .action(lazily("serve"));

const token = program.command("token").description("issue, list and revoke the API's tokens");

token
  .command("issue")
  .description("print a new token, which cannot be shown again")
  .addOption(storeOption())
  .addOption(new Option("--organiser", "to read the whole service").conflicts(["challenge", "entrant", "roster"]))
  .addOption(
    new Option("--admin", "for the whole service, and may also change it").conflicts([
      "organiser",
      "challenge",
      "entrant",
      "roster",
    ]),
  )
  .option("--challenge <name>", "the entrant's challenge")
  .addOption(new Option("--entrant <name>", "one entrant").conflicts("roster"))
  .option("--roster <csv>", "a list of entrants, who get one each")
  .option("--column <heading>", "the roster's column that names them")
  .option("--url <url>", "print links to the service's page at this address")
  .action(lazily("issue"));

token
  .command("list")
  .description("list the tokens by id")
  .addOption(storeOption())
  .option("--challenge <name>", "only this challenge's")
  .option("--entrant <name>", "only this entrant's")
  .action(lazily("list"));

token
  .command("revoke")
  .description("end a token, or all those of an entrant or a challenge")
  .argument("[token]", "the token, its link or its id")
  .addOption(storeOption())
  .option("--challenge <name>", "this challenge's")
  .option("--entrant <name>", "this entrant's")
  .action(lazily("revoke"));

const webhook = program.command("webhook").description("send events to a program or a chat");

webhook
  .command("add")
  .description("add a webhook and print its secret, which cannot be shown again")
  .argument("<url>", "where the events are posted")
  .addOption(storeOption())
  .option("--challenge <name>", "only this challenge's events")
  .addOption(
    new Option("--format <format>", "standard by default, unless the URL is a chat's").choices([
      "standard",
      "slack",
      "discord",
    ]),
  )
  .action(lazily("addWebhook"));

webhook
  .command("list")
  .description("list the webhooks by id, and how each is doing")
  .addOption(storeOption())
  .action(lazily("listWebhooks"));

webhook
  .command("remove")
  .description("end a webhook, and drop what it has not been sent")
  .argument("<id>", "as the list shows it")
  .addOption(storeOption())
  .action(lazily("removeWebhook"));

webhook
  .command("log")
  .description("show the latest tries")
  .argument("[id]", "only this webhook's")
  .addOption(storeOption())
  .action(lazily("logWebhooks"));

for (const command of program.commands.flatMap((each) => (each.commands.length > 0 ? each.commands : each)))
  command.option("--plugin <file>", "a game of your own, in JavaScript or TypeScript; repeatable", collect);
