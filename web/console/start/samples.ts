import { anyCase, withField } from "../../../lib/formats/json/edits.js";
import beach from "../../../samples/class/levels/beach.json" with { type: "json" };
import cellar from "../../../samples/class/levels/cellar.json" with { type: "json" };
import maze from "../../../samples/class/levels/maze.json" with { type: "json" };
import ambush from "../../../samples/dungeon/levels/ambush.json" with { type: "json" };
import hoard from "../../../samples/dungeon/levels/hoard.json" with { type: "json" };
import locks from "../../../samples/dungeon/levels/locks.json" with { type: "json" };
import vault from "../../../samples/dungeon/levels/vault.json" with { type: "json" };
import minefield from "../../../samples/minefield/game-settings.json" with { type: "json" };
import navigator from "../../../samples/navigator/game-settings.json" with { type: "json" };
import turtle from "../../../samples/turtle/game-settings.json" with { type: "json" };
import { newSecret } from "../../online/secret.js";
import { utf8 } from "../../shared/bytes.js";
import { PAGE_GAMES } from "../../shared/games.js";

const SAMPLES: Record<string, Record<string, object>> = {
  "A lab of three levels": { beach, cellar, maze },
  "Four dungeons": { ambush, hoard, locks, vault },
  "One turtle board": { turtle },
  "One minefield": { minefield },
  "One navigator map": { navigator },
};

export const SAMPLE_NAMES = Object.keys(SAMPLES);

/** A level that is named after its game gets a new seed, if it has one, since the sample's is public. */
export function levelsOfSample(name: string): { id: string; bytes: Uint8Array }[] {
  return Object.entries(SAMPLES[name] ?? {}).map(([id, settings]) => {
    const text = `${JSON.stringify(settings, null, 2)}\n`;
    const seedField = PAGE_GAMES.find((game) => game.id === id)?.seedField;
    return { id, bytes: utf8((seedField && withField(text, [anyCase(seedField)], newSecret())) || text) };
  });
}
