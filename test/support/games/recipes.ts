import { drawFor } from "../../../lib/engine/generate/recipe.js";
import { GAMES } from "../../../lib/games/index.js";

export const SEED = "a secret of the organiser";
const RECIPE = { game: "turtle", difficulty: 4, seed: SEED };

export const recipeOf = (fields = {}) => JSON.stringify({ generate: { ...RECIPE, ...fields } });

/** The `settings`, `solution` and `par` that `recipeOf()` gives an entrant. */
export const drawOf = (entrant, level = "main") =>
  drawFor({ ...RECIPE, game: GAMES.find(({ id }) => id === RECIPE.game) }, level, entrant);
