import type { Game } from "../../engine/game.js";
import { type Recipe, readRecipe } from "../../engine/generate/recipe.js";
import { Judge } from "../../engine/judge.js";
import type { Objective } from "../../engine/objective.js";
import { isWeakSeed } from "../../engine/random.js";
import type { Draw } from "../../programs/score.js";
import type { Content } from "../../text/content.js";
import { type Problem, Problems } from "../../text/problems.js";
import { listed, quote } from "../../text/wording.js";
import type { ProgramRules } from "../config/readers.js";
import { CONFIG_FILE, type LevelFiles } from "../folder/layout.js";
import { drawsForEntrants, drawsForPrograms, type OwnLevel } from "./drawn.js";

/** What the standings need to know of a level. */
export interface LevelFacts {
  id: string;
  game: string | null;
  objective?: Objective;
  valid: boolean;
  /** Set for a game with a `view`, whose par only the organiser can give. */
  hasView?: boolean;
}

export interface OpenLevel extends LevelFacts {
  /** Scores moves on the level's own file. It is missing if the file is unreadable or has duplicates. */
  judge?: Judge;
  /** Set for a valid recipe, whose file holds a secret and is not itself played. */
  recipe?: Recipe;
  /**
   * The level that an entrant plays. For a recipe that takes programs, it is the first shown draw, which never counts. It
   * throws if a plug-in fails to draw it.
   */
  of(entrant: string): OwnLevel | undefined;
  /** Set when its entries are programs. */
  program?: Required<ProgramRules>;
  /** The levels that every program meets, in the order of a report's runs. It throws as `of` does. */
  draws(which?: "shown"): Draw[];
  problems: Problem[];
}

/** Why a level cannot score anything, whatever its files hold. */
export function levelError({ id, path, duplicates, files }: LevelFiles): string | undefined {
  if (duplicates.length === 0) return files.find((file) => file.error)?.error;
  return `${listed([path, ...duplicates].map(quote), "and")} each claim to be the level ${quote(id)}. Keep one.`;
}

async function openFile(
  level: LevelFiles,
  read: () => Promise<Content>,
  games: readonly Game[],
): Promise<Omit<OpenLevel, "draws">> {
  const { id, path } = level;
  const error = levelError(level);
  if (error) {
    const problem: Problem = { severity: "error", code: "unclear-level", file: path, message: error };
    return { id, game: null, valid: false, of: () => undefined, problems: [problem] };
  }
  const judge = new Judge(await read(), games);
  const { settings, loaded } = judge;
  const recipeProblems = loaded.problems[0]?.code === "recipe" ? new Problems(path) : undefined;
  const recipe =
    recipeProblems && settings instanceof Uint8Array ? readRecipe(settings, games, recipeProblems) : undefined;
  const problems = recipeProblems?.list() ?? loaded.problems.map((problem) => ({ ...problem, file: path }));
  const { hasView } = recipe?.game ?? loaded.game ?? {};
  if (recipe)
    return {
      id,
      game: recipe.game.id,
      objective: recipe.game.objective,
      valid: true,
      hasView,
      judge,
      recipe,
      of: drawsForEntrants(recipe, id),
      problems,
    };
  return {
    id,
    game: loaded.game?.id ?? null,
    objective: loaded.game?.objective,
    valid: loaded.level !== undefined,
    hasView,
    judge,
    of: () => ({ judge }),
    problems,
  };
}

function fixedLevelWarnings(id: string, { draws, shown = 0 }: ProgramRules): Problem[] {
  const message = `${quote(id)} is no recipe, so every draw would be the same level, and one is played. Remove "draws", or use a recipe.`;
  return draws > 1 || shown > 1 ? [{ severity: "warning", code: "one-draw", file: CONFIG_FILE, message }] : [];
}

/** Refuses a range of difficulties on a level that takes moves, where it would give some entrants harder levels. */
export function withoutStrayRange(level: OpenLevel, { path }: LevelFiles): OpenLevel {
  if (level.program || level.recipe?.hardest === undefined) return level;
  const message = `A range of difficulties is only for programs. Give one difficulty, or give ${quote(level.id)} a "program" in ${CONFIG_FILE}.`;
  const problems: Problem[] = [{ severity: "error", code: "out-of-range", file: path, message }];
  return { ...level, valid: false, recipe: undefined, of: () => level.judge && { judge: level.judge }, problems };
}

/** `rules` is the level's `program` in `challenge.json`, if it has one. */
export async function openLevel(
  files: LevelFiles,
  read: () => Promise<Content>,
  games: readonly Game[],
  rules?: ProgramRules,
): Promise<OpenLevel> {
  const level = await openFile(files, read, games);
  if (!rules) return { ...level, draws: () => [] };
  const { id, recipe, judge, valid, hasView = false } = level;
  const program = {
    ...rules,
    draws: recipe ? rules.draws : 1,
    shown: recipe ? (rules.shown ?? 1) : Math.min(rules.shown ?? 0, 1),
    interactive: rules.interactive ?? hasView,
  };
  const drawAt = recipe ? drawsForPrograms(recipe, id) : (shown: boolean): Draw => ({ judge: judge as Judge, shown });
  const drawn = (shown: boolean, length: number) => Array.from({ length }, (_, index) => drawAt(shown, index));
  return {
    ...level,
    program,
    problems: [...level.problems, ...(valid && !recipe ? fixedLevelWarnings(id, rules) : [])],
    of: recipe ? () => drawAt(true, 0) : level.of,
    draws: (which) => (valid ? [...drawn(true, program.shown), ...drawn(false, which ? 0 : program.draws)] : []),
  };
}

/** The game that a level is played in, whether it is a recipe or not. */
export const gameOfLevel = ({ recipe, judge }: OpenLevel): Game | undefined => recipe?.game ?? judge?.loaded.game;

/**
 * Errors for the recipes that bring a weak seed into a challenge. A seed that it already has may stay, since changing
 * it would change everybody's level.
 */
export async function newWeakSeeds(levels: OpenLevel[], earlier: () => Promise<OpenLevel[]>): Promise<Problem[]> {
  const weak = levels.filter(({ recipe }) => recipe && isWeakSeed(recipe.seed));
  const known = new Set((weak.length > 0 ? await earlier() : []).map(({ recipe }) => recipe?.seed));
  return weak
    .flatMap(({ recipe, problems }) => (known.has(recipe?.seed) ? [] : problems))
    .flatMap((problem) => (problem.code === "weak-seed" ? { ...problem, severity: "error" as const } : []));
}
