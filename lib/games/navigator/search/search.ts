import type { Search } from "../../../engine/game.js";
import type { Maze } from "../maze.js";
import { itemsOf, type Player, start } from "../player.js";
import { boundFor } from "./bound.js";
import { choices } from "./choices.js";
import { isWorthEmptying, matters, stakesOf } from "./stakes.js";

export function search(maze: Maze): Search<Player, string> {
  const stakes = stakesOf(maze);
  const fixtures = new Set(
    stakes.sides.flatMap((side) => (side.type === "door" || isWorthEmptying(stakes, side) ? side.id : [])),
  );
  const withoutReloading = boundFor(maze, stakes);
  const byReloading = 1 + withoutReloading(start(maze));
  return {
    key(player) {
      const { room, facing, trading, gold } = player;
      const changes = [];
      for (const [id, bits] of player.changes) if (fixtures.has(id)) changes.push(id * 8 + bits);
      const items = itemsOf(player).filter((item) => matters(stakes, item));
      changes.sort((a, b) => a - b);
      return JSON.stringify([room, facing, trading, Math.min(gold, stakes.usefulGold), items, changes]);
    },
    choices: (player) => choices(maze, stakes, player),
    lowerBound(player) {
      const needed = Math.min(withoutReloading(player), Number(player.trading) + byReloading);
      return player.steps + needed > maze.budget ? Infinity : needed;
    },
    weight: 1000 + 40 * (maze.rooms.length + stakes.keys.size),
  };
}
