import type { Game } from "../engine/game.js";
import type { LevelGenerator } from "../engine/generate/generated-level.js";
import { generate as adventure } from "./adventure/generate/generate.js";
import { generate as dungeon } from "./dungeon/generate/generate.js";
import { generate as minefield } from "./minefield/generate.js";
import { generate as navigator } from "./navigator/generate/generate.js";
import { PLAYABLE_GAMES } from "./playable.js";
import { generate as turtle } from "./turtle/generate.js";

const GENERATORS: Record<string, LevelGenerator> = {
  turtle,
  minefield,
  navigator,
  adventure,
  dungeon,
};

export const GAMES: readonly Game[] = PLAYABLE_GAMES.map((game) => ({ ...game, generate: GENERATORS[game.id] }));

export const GAME_IDS = GAMES.map((game) => game.id);
