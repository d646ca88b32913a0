import { HUES, type MapMark, type MapRoom, type Picture } from "../../engine/picture.js";
import { shortened } from "../../text/wording.js";
import { conditionOf } from "./item-commands.js";
import { DIRECTIONS, EMPTIED, EXIT, FLASHLIGHT, hasLock, type Maze, type Side, UNLOCKED } from "./maze.js";
import { canSee, clone, facingOf, has, isLit, itemsOf, type Player, roomOf } from "./player.js";

export function mapOf({ rooms }: Maze): MapRoom[] {
  const exitThrough = (side: Side) =>
    side.type !== "door" ? undefined : side.nextRoom === EXIT ? "outside" : side.nextRoom;
  return rooms.map(({ sides }, index) => ({ name: String(index), exits: sides.map(exitThrough) }));
}

const isExit = (side: Side): boolean => side.type === "door" && side.nextRoom === EXIT;

/** The most keys that are marked on one side, since a seller may list thousands. */
const MAX_KEYS = 8;

/** The items that a side still offers, each with the words for where it is. */
function offersOf(player: Player, side: Side, place: string): [item: string, where: string][] {
  if (side.type === "seller") return Array.from(side.prices, ([item, price]) => [item, `${price} gold from ${place}`]);
  if (side.type === "wall" || side.type === "door" || has(player, side, EMPTIED)) return [];
  return side.items.map((item) => [item, `${side.type === "chest" ? "in" : "behind"} ${place}`]);
}

function marksOn(player: Player, side: Side, index: number): MapMark[] {
  const place = `the ${DIRECTIONS[index]?.toLowerCase()} ${side.type}`;
  const hueOf = (key: string) => HUES.find((hue) => key === `${hue} key`);
  const marks: MapMark[] = [];
  if (isExit(side)) marks.push({ kind: "exit", side: index, text: `${place} is an exit` });
  if (hasLock(side) && side.key && !has(player, side, UNLOCKED))
    marks.push({
      kind: "lock",
      side: index,
      hue: hueOf(side.key),
      text: `${place} needs the ${shortened(side.key, 60)}`,
    });
  const keys = offersOf(player, side, place).filter(([item]) => item !== FLASHLIGHT && !player.items.has(item));
  for (const [key, where] of keys.slice(0, MAX_KEYS))
    marks.push({ kind: "key", side: index, hue: hueOf(key), text: `the ${shortened(key, 60)}, ${where}` });
  return marks;
}

const clockText = (seconds: number): string => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

export function picture(maze: Maze, rooms: readonly MapRoom[], player: Player): Picture {
  const isOut = player.outcome === "escaped";
  const sides = roomOf(maze, player).sides.map((side) =>
    hasLock(side) ? `${conditionOf(player, side)} ${isExit(side) ? "exit" : side.type}` : side.type,
  );
  // The player is copied because a step changes it in place, and marks are asked for later.
  const moment = clone(player);
  const marksIn = (room: number) =>
    maze.rooms[room]?.sides.flatMap((side, index) => marksOn(moment, side, index)) ?? [];
  return {
    facts: {
      Room: isOut ? "outside" : String(player.room),
      Facing: facingOf(player),
      Light: isLit(maze, player) ? "lit" : player.flashlightOn ? "flashlight" : "dark",
      Gold: String(player.gold),
      Items: itemsOf(player).join(", ") || "none",
      Clock: `${clockText(player.steps * maze.secondsPerCommand)} of ${clockText(maze.minutes * 60)}`,
      ...(player.trading && { Mode: "trading" }),
    },
    room: { name: `Room ${player.room}`, dark: !canSee(maze, player), sides, facing: player.facing },
    map: { rooms, current: isOut ? undefined : player.room, marksIn },
  };
}
