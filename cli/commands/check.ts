import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { Challenge } from "../../lib/challenge/challenge.js";
import type { Config } from "../../lib/challenge/config/config.js";
import type { Entry } from "../../lib/challenge/entries/inventory.js";
import { programOf } from "../../lib/challenge/entries/sent-together.js";
import { type Explained, NO_LEVELS } from "../../lib/challenge/exports/status.js";
import type { ChallengeFolder } from "../../lib/challenge/folder/files.js";
import { CONFIG_FILE, isConfig, isLevelFolder, levelAt } from "../../lib/challenge/folder/layout.js";
import { nameKey } from "../../lib/challenge/folder/names.js";
import type { OpenLevel } from "../../lib/challenge/levels/levels.js";
import { stalePar } from "../../lib/challenge/levels/pars.js";
import type { Game } from "../../lib/engine/game.js";
import type { Judge } from "../../lib/engine/judge.js";
import { measureOf } from "../../lib/engine/objective.js";
import { watched } from "../../lib/engine/play.js";
import { PluginError, unlessPluginFails } from "../../lib/engine/plugins/calls.js";
import { randomFrom } from "../../lib/engine/random.js";
import { type Solution, solveToCheck } from "../../lib/engine/solve/solve.js";
import { anyCase, withField } from "../../lib/formats/json/edits.js";
import { isReadFromFolder } from "../../lib/formats/system-files.js";
import { decode } from "../../lib/text/decode.js";
import { isError, type Problem, withoutRepeats } from "../../lib/text/problems.js";
import { counted, grouped, printable, quote } from "../../lib/text/wording.js";
import { EXIT, type ExitStatus, Failure } from "../failure.js";
import { type GameOptions, openJudge } from "../files/judge-argument.js";
import { localChallenge } from "../files/local-challenge.js";
import { gamesOf } from "../files/plugins.js";
import { replaceFile } from "../files/write-files.js";
import { say, showProblems } from "../terminal/output.js";
import { sayUnscored } from "../terminal/summary.js";
import { solveWithProgress, verdictText } from "./solve.js";

interface CheckOptions extends GameOptions {
  write?: boolean;
  maxStates?: number;
}

/** Tells a challenge folder from a folder of settings, which may have a `Levels` too but has game files at its top. */
function isChallengeFolder(location: string): boolean {
  if (location === "-" || !statSync(location).isDirectory()) return false;
  const names = readdirSync(location);
  const marksChallenge = (name: string) => isConfig(name) || levelAt(name) || /^(?:levels|entries|batches)$/.test(name);
  return names.some(marksChallenge) || !names.some(isLevelFolder) || !names.some(isReadFromFolder);
}

/** A fixed seed for the moves that probe a plug-in, so that a bug that was found once is found again. */
const PROBE_SEED = new TextEncoder().encode("movejudge probes");

const probe = ({ loaded: { level } }: Judge) => level && watched(level, () => level.probe?.(randomFrom(PROBE_SEED)));

const warningsOf = (games: readonly Game[]): Problem[] =>
  games
    .flatMap((game) => game.warnings?.() ?? [])
    .map((message) => ({ severity: "warning", code: "unknown-member", file: "", message }));

const pluginProblem = (error: PluginError, level: string): Problem => ({
  severity: "error",
  code: "plugin-fault",
  file: "",
  message: error.on(level),
});

const NO_PAR = "can be won. That gives no par, since the solver sees the secret";

/** Probes a level's rules, and solves it if they hold. A plug-in's failure is added to `problems`. */
function probeAndSolve(name: string, judge: Judge, problems: Problem[], maxStates?: number): Solution {
  const solution = unlessPluginFails(() => {
    probe(judge);
    return solveWithProgress(judge, maxStates, solveToCheck);
  });
  if (solution instanceof PluginError) {
    problems.push(pluginProblem(solution, name));
    return { result: "unknown" };
  }
  const { id, hasView } = judge.loaded.game ?? {};
  const isPeeking = hasView && solution.result === "solved";
  say(printable(`${name} (${id}) ${isPeeking ? NO_PAR : verdictText(solution, judge.loaded.game?.objective)}.`));
  return isPeeking ? { result: "unknown" } : solution;
}

const TRIAL_ENTRANTS = ["a", "b", "c", "d", "e"];

/** Programs' draws are known beforehand, so all of them are tried. */
function tryRecipe({ id, game, recipe, hasView, of, program, draws }: OpenLevel, problems: Problem[]): void {
  const pars = unlessPluginFails(() =>
    (program ? draws() : TRIAL_ENTRANTS.map(of)).map((own) => {
      if (own) probe(own.judge);
      return own?.par ?? 0;
    }),
  );
  if (pars instanceof PluginError) return void problems.push(pluginProblem(pars, id));
  const difficulty = [recipe?.difficulty, recipe?.hardest].filter(Boolean).join(" to ");
  const isRecipe = `${id} (${game}) is a recipe of difficulty ${difficulty}.`;
  const tried = program ? "Its draws" : `${pars.length} trial levels`;
  const range = [...new Set([Math.min(...pars), Math.max(...pars)])].join(" to ");
  say(printable(`${isRecipe} ${tried} ${hasView ? "can be won" : `have a par of ${range}`}.`));
}

function sayProgramRules({ id, program }: OpenLevel): void {
  if (!program) return;
  const { draws, shown, fuel, memory, interactive } = program;
  const limits = `each with ${grouped(fuel)} fuel and ${memory} MiB`;
  say(
    printable(
      `${id} takes ${interactive ? "interactive " : ""}programs: ${counted(draws, "draw")} for points and ${shown} shown, ${limits}.`,
    ),
  );
}

/** Reads the programs without running them, and lists those that would earn nothing for how they were sent. */
async function refusedPrograms(challenge: Challenge, entries: readonly Entry[]): Promise<Explained[]> {
  const refused: Explained[] = [];
  for (const entry of entries) {
    const cause =
      (await challenge.levelOf(entry)).program && (await programOf(challenge, entry)).problems.find(isError);
    if (cause) refused.push({ path: entry.path, reason: cause.message });
  }
  return refused;
}

/** The problems that only a full search shows in a challenge. */
function* problemsFoundBySolving(
  config: Config | undefined,
  levels: OpenLevel[],
  solutions: Map<string, Solution>,
): Generator<Problem> {
  for (const { id, objective } of levels) {
    const solution = solutions.get(id);
    const par = config?.levels.get(id)?.par;
    if (solution?.result === "unsolvable")
      yield { severity: "warning", code: "unsolvable", file: "", message: `The level ${quote(id)} cannot be won.` };
    if (config && par !== undefined && solution?.result === "solved" && par !== measureOf(solution))
      yield stalePar(id, par, measureOf(solution), objective, config);
  }
}

/** Warns of hidden levels whose seeds could be guessed from the results of a few attempts. */
function* weakSeeds(config: Config | undefined, levels: OpenLevel[]): Generator<Problem> {
  for (const { id, judge } of levels) {
    if (!judge?.loaded.level?.hasWeakSeed || config?.feedback === "replay" || config?.levels.get(id)?.practice)
      continue;
    const message = `The seed of ${quote(id)} is short enough to guess, which would give the level away. Use 8 characters or more.`;
    yield { severity: "warning", code: "weak-seed", file: "", message };
  }
}

/** The settings that folders bring are read but not solved, since there may be very many. */
async function problemsOfOwnSettings(challenge: Challenge, entries: readonly Entry[]): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const entry of new Map(entries.map((each) => [each.settings, each])).values())
    if (entry.settings) problems.push(...(await challenge.levelOf(entry)).problems);
  return problems;
}

function writePars(location: string, { files }: ChallengeFolder, pars: Map<string, number>): void {
  const file = files.find(({ path }) => isConfig(path));
  const decoded = file ? decode(readFileSync(join(location, file.path))) : { text: "{}\n" };
  const before = "text" in decoded ? decoded.text : undefined;
  let text = before;
  for (const [id, par] of pars) {
    const level = { name: id, fits: (written: string) => nameKey(written) === nameKey(id) };
    text &&= withField(text, [anyCase("levels"), level, anyCase("par")], par);
  }
  if (!text) return void say(`No par was written, as ${CONFIG_FILE} has to be mended first.`);
  if (text !== before) replaceFile(join(location, file?.path ?? CONFIG_FILE), text);
  say(`${CONFIG_FILE} has the par of ${counted(pars.size, "level")}.`);
}

async function checkChallenge(location: string, options: CheckOptions): Promise<ExitStatus> {
  const { write, maxStates } = options;
  const games = await gamesOf(options);
  const folder = localChallenge(location);
  const challenge = new Challenge(folder, games);
  const levels = await challenge.openLevels();
  const pluginProblems: Problem[] = [];
  const solutions = new Map<string, Solution>();
  for (const level of levels) {
    if (level.recipe) tryRecipe(level, pluginProblems);
    else if (level.valid && level.judge)
      solutions.set(level.id, probeAndSolve(level.id, level.judge, pluginProblems, maxStates));
    sayProgramRules(level);
  }
  const pars = new Map(
    [...solutions].flatMap(([id, found]) => (found.result === "solved" ? [[id, measureOf(found)] as const] : [])),
  );
  const writes = write && pars.size > 0;
  if (writes) writePars(location, folder, pars);
  const written = writes ? new Challenge(localChallenge(location), games) : challenge;
  const { config, problems: configProblems } = await written.config();
  const { entries, skipped, hasOwnSettings } = await challenge.inventory();
  const problems = withoutRepeats([
    ...(levels.length === 0 && !hasOwnSettings ? [NO_LEVELS] : []),
    ...(await problemsOfOwnSettings(challenge, entries)),
    ...configProblems,
    ...levels.flatMap((level) => level.problems),
    ...weakSeeds(config, levels),
    ...pluginProblems,
    ...warningsOf(games),
    ...problemsFoundBySolving(config, levels, solutions),
  ]);
  showProblems(problems, (file) => join(location, file));
  say(
    `${counted(entries.length, "entry", "entries")} would be graded, and ${counted(skipped.length, "file")} skipped.`,
  );
  sayUnscored([...skipped, ...(hasOwnSettings ? [] : await refusedPrograms(challenge, entries))]);
  return problems.some(({ severity, code }) => severity === "error" || code === "unsolvable")
    ? EXIT.invalid
    : EXIT.done;
}

export async function check(location: string, options: CheckOptions): Promise<ExitStatus> {
  if (isChallengeFolder(location)) return checkChallenge(location, options);
  if (options.write) throw new Failure("--write fills in challenge.json, so it needs a challenge folder.");
  const judge = await openJudge(location, options);
  showProblems([...warningsOf(judge.games), ...judge.loaded.problems], () => location);
  const problems: Problem[] = [];
  const solution = judge.loaded.level && probeAndSolve(location, judge, problems, options.maxStates);
  showProblems(problems, () => location);
  return solution && solution.result !== "unsolvable" && problems.length === 0 ? EXIT.done : EXIT.invalid;
}
