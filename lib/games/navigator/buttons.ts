import type { Button } from "../../engine/controls.js";
import { DIRECTIONS, EMPTIED, EXIT, FLASHLIGHT, hasLock, type Maze, OPEN, type Side, UNLOCKED } from "./maze.js";
import { canSee, has, type Player, roomOf, sideOf } from "./player.js";
import { pricesOf } from "./trade-commands.js";

function tradeButtons(maze: Maze, player: Player): Button[] {
  const deals = Array.from(pricesOf(maze, player), ([item, price]) =>
    player.items.has(item)
      ? { line: `sell ${item}`, does: `Get ${price} gold` }
      : { line: `buy ${item}`, does: `Pay ${price} gold` },
  );
  return [{ line: "finish trade", does: "Leave the seller" }, ...deals];
}

function walking(player: Player, side: Side): string {
  if (side.type !== "door") return "No door there";
  if (!has(player, side, OPEN)) return has(player, side, UNLOCKED) ? "The door is closed" : "The door is locked";
  return side.nextRoom === EXIT ? "Leave the maze and win" : `Go to room ${side.nextRoom}`;
}

/** The next thing to do with what is ahead, if there is one. */
function handling(player: Player, side: Side): Button | undefined {
  if (side.type === "wall") return undefined;
  if (side.type === "seller") return { line: "trade", does: "Buy from the seller, or sell" };
  if (hasLock(side) && !has(player, side, UNLOCKED)) {
    return player.items.has(side.key ?? "")
      ? { line: `use ${side.key}`, does: `Unlock the ${side.type}` }
      : { line: "check", does: "See which key it needs" };
  }
  if (hasLock(side) && !has(player, side, OPEN)) return { line: "open", does: `Open the ${side.type}` };
  if (side.type === "door" || has(player, side, EMPTIED)) return undefined;
  return { line: "check", does: `Search the ${side.type}` };
}

function lighting(maze: Maze, player: Player): Button | undefined {
  if (canSee(maze, player)) return undefined;
  if (player.items.has(FLASHLIGHT)) return { line: "use flashlight", does: "Switch it on" };
  return roomOf(maze, player).lights && { line: "switch-lights", does: "Light the room" };
}

/** Turning and walking keep their places, so that a button does not change under a finger that taps twice. */
export function buttons(maze: Maze, player: Player): Button[] {
  if (player.trading) return tradeButtons(maze, player);
  const facing = (turns: number) => `Face ${DIRECTIONS[(player.facing + turns) & 3]?.toLowerCase()}`;
  const ahead = sideOf(maze, player);
  return [
    { line: "rotate left", does: facing(3) },
    { line: "rotate right", does: facing(1) },
    { line: "move forward", does: walking(player, ahead) },
    { line: "move backward", does: walking(player, sideOf(maze, player, 2)) },
    ...[handling(player, ahead), lighting(maze, player)].filter((button) => button !== undefined),
    { line: "exit", givesUp: true },
  ];
}
