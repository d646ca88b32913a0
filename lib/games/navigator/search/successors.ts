import { type Chest, type Door, EMPTIED, hasLock, type Maze, OPEN, UNLOCKED } from "../maze.js";
import { has, type Player, sideOf } from "../player.js";
import { pricesOf } from "../trade-commands.js";
import { isWorthEmptying, type Relevance } from "./relevance.js";

/** The commands that open a door or chest, if the player can. They are one choice, as unlocking early gains nothing. */
function commandsToOpen(player: Player, side: Door | Chest): string[] | undefined {
  if (has(player, side, UNLOCKED)) return has(player, side, OPEN) ? [] : ["open"];
  return player.items.has(side.key ?? "") ? [`use ${side.key}`, "open"] : undefined;
}

function* deals(maze: Maze, { keys, profitable, usefulGold }: Relevance, player: Player): Generator<string[]> {
  const isShort = player.gold < usefulGold;
  for (const [item, price] of pricesOf(maze, player)) {
    if (player.items.has(item)) {
      if (isShort) yield [`sell ${item}`];
    } else if (price <= player.gold && (keys.has(item) || (isShort && profitable.has(item)))) yield [`buy ${item}`];
  }
  yield ["exit"];
}

/** Yields the moves worth trying, the most promising last. Looking, lights and locking up never help. */
export function* successors(maze: Maze, relevance: Relevance, player: Player): Generator<string[]> {
  if (player.trading) return yield* deals(maze, relevance, player);
  const ahead = sideOf(maze, player);
  const behind = sideOf(maze, player, 2);
  const opening = hasLock(ahead) ? commandsToOpen(player, ahead) : [];
  yield* [["reload"], ["rotate left"], ["rotate right"]];
  if (behind.type === "door" && has(player, behind, OPEN)) yield ["move backward"];
  if (ahead.type === "seller") yield ["trade"];
  if (!opening) return;
  // Opening a door is a choice apart from walking through it, because the player may back through it later.
  if (ahead.type === "door") yield opening.length > 0 ? opening : ["move forward"];
  if (!isWorthEmptying(relevance, ahead) || has(player, ahead, EMPTIED)) return;
  // A duplicate item is lost, so it may pay to open a chest now and empty it after selling the first item.
  if (opening.length > 0 && ahead.items.some((item) => relevance.values.has(item))) yield opening;
  yield [...opening, "check"];
}
