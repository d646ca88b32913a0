import { LRUCache } from "lru-cache";
import { drawFor, drawnName, type Recipe } from "../../engine/generate/recipe.js";
import { Judge } from "../../engine/judge.js";
import type { OwnLevel } from "./levels.js";

/** An entrant's attempts and requests come close together, so a few draws are enough to keep. */
const KEPT_DRAWS = 64;

const utf8 = new TextEncoder();

function draw(recipe: Recipe, id: string, entrant: string): OwnLevel {
  const { settings, solution, par } = drawFor(recipe, id, entrant);
  const judge = new Judge(utf8.encode(settings), [recipe.game], recipe.game.id);
  if (!judge.loaded.level)
    throw new Error(`The level drawn for ${entrant} is invalid. ${judge.loaded.problems[0]?.message}`);
  // Where no par is proved, the win that the level was built around stands in for it.
  return { judge, par: par ?? judge.score(utf8.encode(solution)).runs[0]?.steps };
}

/** Gives each entrant's level under a recipe. */
export function drawer(recipe: Recipe, id: string): (entrant: string) => OwnLevel {
  const kept = new LRUCache<string, OwnLevel>({ max: KEPT_DRAWS, memoMethod: (entrant) => draw(recipe, id, entrant) });
  return (entrant) => kept.memo(drawnName(entrant));
}
