import { LRUCache } from "lru-cache";
import type { GeneratedLevel } from "../../engine/generate/generated-level.js";
import { drawFor, drawnName, programDraw, type Recipe } from "../../engine/generate/recipe.js";
import { Judge } from "../../engine/judge.js";
import type { Draw } from "../../programs/score.js";
import { MIB } from "../../text/limits.js";

/** A level as one entrant plays it. */
export interface OwnLevel {
  judge: Judge;
  /** The par of a level drawn from a recipe, which counts in place of the one in `challenge.json`. A game with a view has none. */
  par?: number;
}

/** What a draw found. It is small and slow to make, whereas the level that is read from it is large and quick to make. */
interface Drawn {
  settings: Uint8Array;
  par?: number;
}

/** For each recipe. An entrant's attempts come close together, so a few are enough. */
const CACHED_LEVELS = 64;
/** For all recipes together, so that the memory does not grow with their number. */
const DRAW_CACHE_BYTES = 64 * MIB;
const BYTES_PER_CACHE_ENTRY = 400;

let draws: LRUCache<string, Drawn> | undefined;
let recipesOpened = 0;

const utf8 = new TextEncoder();

function openOwnLevel(recipe: Recipe, draw: () => GeneratedLevel, purpose: string, cacheKey: string): OwnLevel {
  draws ??= new LRUCache({
    maxSize: DRAW_CACHE_BYTES,
    sizeCalculation: ({ settings }) => settings.length + BYTES_PER_CACHE_ENTRY,
  });
  const judgeOf = (settings: Uint8Array) => new Judge(settings, [recipe.game], recipe.game.id);
  const cached = draws.get(cacheKey);
  const reread = cached && judgeOf(cached.settings);
  // A plug-in may fail to read a level that it read before. That is then reported as for a first draw.
  if (reread?.loaded.level) return { judge: reread, par: cached?.par };

  const drawn = draw();
  const settings = utf8.encode(drawn.settings);
  const judge = judgeOf(settings);
  if (!judge.loaded.level)
    throw new Error(`The level drawn for ${purpose} is invalid. ${judge.loaded.problems[0]?.message}`);
  // Where no par is proved, the win that the level was built around stands in for it.
  const par = recipe.game.hasView ? undefined : (drawn.par ?? judge.score(utf8.encode(drawn.solution)).runs[0]?.steps);
  draws.set(cacheKey, { settings, par });
  return { judge, par };
}

/** Gives each entrant's level under a recipe. */
export function drawsForEntrants(recipe: Recipe, id: string): (entrant: string) => OwnLevel {
  const number = recipesOpened++;
  const levels = new LRUCache<string, OwnLevel>({
    max: CACHED_LEVELS,
    memoMethod: (entrant) => openOwnLevel(recipe, () => drawFor(recipe, id, entrant), entrant, `${number}/${entrant}`),
  });
  return (entrant) => levels.memo(drawnName(entrant));
}

/** Gives the levels that every program meets under a recipe. Each is made when it is first asked for. */
export function drawsForPrograms(recipe: Recipe, id: string): (shown: boolean, index: number) => Draw {
  const number = recipesOpened++;
  const opened = new Map<string, Draw>();
  return (shown, index) => {
    const key = `${number}/${shown}/${index}`;
    const generate = () => programDraw(recipe, id, shown, index);
    const draw = opened.get(key) ?? { ...openOwnLevel(recipe, generate, "programs", key), shown };
    opened.set(key, draw);
    return draw;
  };
}
