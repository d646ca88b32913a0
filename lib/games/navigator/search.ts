import type { Search } from "../../engine/game.js";
import { groupBy } from "../../text/collections.js";
import { hasLock } from "./handling.js";
import { type Chest, type Door, EMPTIED, EXIT, type Maze, OPEN, type Side, UNLOCKED } from "./maze.js";
import { has, itemsOf, type Player, sideOf } from "./player.js";
import { pricesOf } from "./trade-commands.js";

/** Every item that could be had if gold and one-way doors were no obstacle. */
function obtainableItems({ rooms, location }: Maze): Set<string> {
  const items = new Set<string>();
  const lockedBy = groupBy(rooms.flatMap(({ sides }) => sides).filter(hasLock), ({ key }) => key);
  const seen = new Set(rooms[location]?.sides);
  // A set visits what is added to it while it is being walked.
  const usable = new Set<Side>();
  const notice = (side: Side) => {
    seen.add(side);
    if (!hasLock(side) || side.initial & UNLOCKED || items.has(side.key ?? "")) usable.add(side);
  };
  for (const side of seen) notice(side);
  for (const side of usable) {
    if (side.type === "door") rooms[side.nextRoom]?.sides.forEach(notice);
    for (const item of side.type === "seller" ? side.prices.keys() : "items" in side ? side.items : []) {
      if (items.has(item)) continue;
      items.add(item);
      for (const lock of lockedBy.get(item) ?? []) if (seen.has(lock)) usable.add(lock);
    }
  }
  return items;
}

/** The fewest commands that lead out if every obtainable key were in hand. */
function commandsToExit(maze: Maze, obtainable: Set<string>, player: Player): number {
  const OUTSIDE = -1;
  const costOf = (door: Door) => (has(player, door, OPEN) ? 1 : has(player, door, UNLOCKED) ? 2 : 3);
  const visited = new Uint8Array(maze.rooms.length * 4);
  const byCost: number[][] = [[player.room * 4 + player.facing]];
  const reach = (cost: number, room: number, facing: number) => {
    byCost[cost] ??= [];
    byCost[cost].push(room === EXIT ? OUTSIDE : room * 4 + (facing & 3));
  };
  for (const [cost, stances = []] of byCost.entries()) {
    for (const stance of stances) {
      if (stance === OUTSIDE) return cost;
      if (visited[stance]) continue;
      visited[stance] = 1;
      const [room, facing] = [stance >> 2, stance & 3];
      const [ahead, behind] = [maze.rooms[room]?.sides[facing], maze.rooms[room]?.sides[facing ^ 2]];
      reach(cost + 1, room, facing + 1);
      reach(cost + 1, room, facing + 3);
      if (behind?.type === "door" && has(player, behind, OPEN)) reach(cost + 1, behind.nextRoom, facing);
      if (ahead?.type !== "door" || (costOf(ahead) === 3 && !obtainable.has(ahead.key ?? ""))) continue;
      reach(cost + costOf(ahead), ahead.nextRoom, facing);
    }
  }
  return Infinity;
}

function* lockCommands(player: Player, side: Door | Chest): Generator<string> {
  if (has(player, side, OPEN)) return;
  if (has(player, side, UNLOCKED)) yield "open";
  else if (player.items.has(side.key ?? "")) yield `use ${side.key}`;
}

/** Looking, lights, locking up and reloading never bring the exit nearer. */
function* usefulCommands(maze: Maze, player: Player): Generator<string> {
  if (player.trading) {
    for (const item of pricesOf(maze, player).keys()) yield `${player.items.has(item) ? "sell" : "buy"} ${item}`;
    return yield "exit";
  }
  const [ahead, behind] = [sideOf(maze, player), sideOf(maze, player, 2)];
  if (ahead.type === "door" && has(player, ahead, OPEN)) yield "move forward";
  if (behind.type === "door" && has(player, behind, OPEN)) yield "move backward";
  if (hasLock(ahead)) yield* lockCommands(player, ahead);
  if (ahead.type === "seller") yield "trade";
  if ("items" in ahead && !has(player, ahead, EMPTIED)) {
    if (ahead.type === "chest" ? has(player, ahead, OPEN) : ahead.items.length > 0) yield "check";
  }
  yield* ["rotate left", "rotate right"];
}

export function search(maze: Maze): Search<Player, string> {
  const obtainable = obtainableItems(maze);
  const prices = maze.rooms.flatMap(({ sides }) =>
    sides.flatMap((side) => ("prices" in side ? [...side.prices.values()] : [])),
  );
  // Gold beyond the price of everything is of no use, which keeps endless profit from making endless states.
  const usefulGold = prices.reduce((sum, price) => sum + price, 0);
  return {
    key(player) {
      const { room, facing, trading, gold, changes } = player;
      return JSON.stringify([room, facing, trading, Math.min(gold, usefulGold), itemsOf(player), [...changes].sort()]);
    },
    choices: (player) => Array.from(usefulCommands(maze, player), (command) => [command]),
    lowerBound(player) {
      const needed = commandsToExit(maze, obtainable, player) + Number(player.trading);
      return player.steps + needed > maze.budget ? Infinity : needed;
    },
    weight: 1000 + 40 * (maze.rooms.length + obtainable.size),
  };
}
