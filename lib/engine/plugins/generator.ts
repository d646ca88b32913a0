import { parseJson } from "../../formats/json/parser.js";
import { Problems } from "../../text/problems.js";
import { TextFile } from "../../text/text-file.js";
import type { Game } from "../game.js";
import type { GeneratedLevel, LevelGenerator } from "../generate/generated-level.js";
import { GAME_FIELD } from "../load.js";
import { measureOf } from "../objective.js";
import { type Random, randomFrom } from "../random.js";
import { findAnyWin, walkToWin } from "../solve/any-win.js";
import { findBest } from "../solve/best.js";
import type { Calls } from "./calls.js";
import type { Plugin } from "./plugin.js";

// Changing any of these constants would change the levels that stored recipes generate.
const MAX_DRAWS = 300;
const MAX_STATES = 300_000;
const MAX_UNPROVED = 5;
const SAMPLE_DRAWS = 11;
const SAMPLE_SEED = new TextEncoder().encode("a pilot of levels");
/** How far a par may lie from the median, as a share of it. Any two pars in this band are within 10% of each other. */
const BAND = 0.047;

const CALL = { member: "generate" };

const isProved = (par: number | null) => par !== null;

/**
 * Adapts a plug-in's `generate`, which gives only settings. The solver finds their par, and rejects unwinnable ones.
 */
export function generatorOf(plugin: Plugin, game: Game, calls: Calls): LevelGenerator {
  const drawOnce = (random: Random, difficulty: number) => {
    // The random numbers are recorded, because a call that the timeout interrupts is rerun and must get the same ones.
    const numbers: number[] = [];
    const json = calls.make(
      CALL,
      () => {
        let used = 0;
        const repeatable = () => {
          if (used === numbers.length) numbers.push(random());
          return numbers[used++] as number;
        };
        const drawn = plugin.generate?.(repeatable, difficulty);
        return typeof drawn === "string" ? JSON.parse(drawn) : drawn;
      },
      (drawn) =>
        (typeof drawn !== "object" || !drawn || Array.isArray(drawn)) && "It must give settings, as an object.",
    );
    const settings = `${JSON.stringify({ [GAME_FIELD]: game.id, ...json })}\n`;
    const parsed = parseJson(new TextFile(settings, new Problems("settings")));
    const { value: level, problems } = (parsed && game.readLevel(parsed.without(GAME_FIELD))) ?? {};
    if (!level) throw calls.error(CALL, `It gave settings that are refused. ${problems?.[0]?.message}`);
    return { settings, level };
  };
  /** Draws until a level can be won and its par fits. The par is null if only some win is known, and not the best. */
  const draw = (random: Random, difficulty: number, fits: (par: number | null) => boolean): GeneratedLevel => {
    let unproved = 0;
    for (let draws = 0; draws < MAX_DRAWS && unproved < MAX_UNPROVED; draws++) {
      const { settings, level } = drawOnce(random, difficulty);
      // The solver sees the secret, so its par would say nothing of how hard the level is to play.
      const found = calls.watch(() => (game.hasView ? findAnyWin : findBest)(level, MAX_STATES));
      const par = found.result === "solved" && !game.hasView ? measureOf(found) : null;
      const mayWalk = found.result === "unknown" && !game.hasView && fits(null);
      const win = mayWalk ? calls.watch(() => walkToWin(level)) : found;
      if (win?.result === "solved" && win.moves.length > 0 && fits(par))
        return { settings, solution: level.writeMoves(win.moves, true), par };
      if (found.result === "unknown") unproved++;
    }
    const advice = game.hasView
      ? ". A progress in the verdict"
      : ` with about the same par. A ${game.objective ? "scoreBound" : "lowerBound"}`;
    throw calls.error(
      CALL,
      `At difficulty ${difficulty}, too few of its levels can be solved${advice} helps the solver.`,
    );
  };
  const medians = new Map<number, number>();
  const medianOf = (difficulty: number) => {
    const random = randomFrom(SAMPLE_SEED);
    const pars = Array.from({ length: SAMPLE_DRAWS }, () => draw(random, difficulty, isProved).par ?? 0);
    return pars.sort((a, b) => a - b)[SAMPLE_DRAWS >> 1] as number;
  };
  return (random, difficulty, isEven) => {
    // A best score is often beyond proof, and only a recipe needs it.
    if (game.hasView || (game.objective && !isEven)) return draw(random, difficulty, () => true);
    if (!isEven) return draw(random, difficulty, isProved);
    const median = medians.get(difficulty) ?? medianOf(difficulty);
    medians.set(difficulty, median);
    return draw(random, difficulty, (par) => par !== null && Math.abs(par - median) <= BAND * median);
  };
}
