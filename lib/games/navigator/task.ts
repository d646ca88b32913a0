import type { Task } from "../../engine/game.js";
import { bullets, literal, paragraphs } from "../../text/markdown.js";
import { listed } from "../../text/wording.js";
import {
  type Chest,
  DIRECTIONS,
  type Door,
  EXIT,
  hasLock,
  LIT,
  type Maze,
  OPEN,
  type Room,
  type Side,
  UNLOCKED,
} from "./maze.js";

function conditionOf({ initial, key }: Door | Chest): string {
  if (initial & OPEN) return "open";
  return initial & UNLOCKED ? "closed" : `locked, needs the ${literal(key ?? "")}`;
}

const contents = (items: string[], gold = 0): string =>
  listed([...(gold > 0 ? [`${gold} gold`] : []), ...items.map((item) => `the ${literal(item)}`)], "and") || "nothing";

function sideText(side: Exclude<Side, { type: "wall" }>): string {
  switch (side.type) {
    case "door":
      return `${side.nextRoom === EXIT ? "an **exit** door" : `a door to room ${side.nextRoom}`} (${conditionOf(side)})`;
    case "chest":
      return `a chest (${conditionOf(side)}) with ${contents(side.items, side.gold)}`;
    case "seller": {
      const prices = Array.from(side.prices, ([item, price]) => `the ${literal(item)} for ${price} gold`);
      return `a seller who trades ${listed(prices, "and") || "nothing"}`;
    }
    default:
      return `a ${side.type} that hides ${contents(side.items)}`;
  }
}

const isDark = ({ lights }: Room): boolean => !(lights && lights.initial & LIT);

function roomText({ sides }: Room, number: number): string {
  const texts = sides.flatMap((side, index) =>
    side.type === "wall" ? [] : `${DIRECTIONS[index]?.toLowerCase()}, ${sideText(side)}`,
  );
  return `Room ${number}: ${texts.join("; ") || "only walls"}.`;
}

/** The task of a maze. Without a maze, it tells of every piece that one may have. */
export function task(maze?: Maze): Task {
  const sides = maze?.rooms.flatMap((room) => room.sides);
  const has = (test: (side: Side) => boolean) => sides?.some(test) ?? true;
  const hidingPlaces = ["painting", "mirror"].filter((type) => has((side) => side.type === type));
  const hasChests = has(({ type }) => type === "chest");
  const lockable = hasChests ? "door or chest" : "door";
  const rules = bullets([
    "`rotate left` and `rotate right` make a quarter turn. Turning right takes you from north to east, south and west.",
    "`move forward` goes through an open door ahead of you, and `move backward` through one behind you. You keep your facing. One move takes you right into the next room.",
    `\`open\` opens a closed ${lockable} ahead of you. Each door leads one way. A door that leads back is a separate one, which may need opening too.`,
    has((side) => hasLock(side) && !(side.initial & UNLOCKED)) &&
      `\`use red key\`, or whichever key it needs, unlocks a locked ${lockable} ahead of you, if you have that key. You must then \`open\` it. You keep the key, and using it again shuts and locks.`,
    hidingPlaces.length > 0 && `\`check\` takes whatever the ${listed(hidingPlaces, "or")} ahead of you hides.`,
    hasChests && "`check` takes everything from the chest ahead of you, once it is open.",
    (hidingPlaces.length > 0 || hasChests) &&
      "You can carry any number of items, one of each. If you take an item that you already have, the second is lost.",
    has(({ type }) => type === "seller") &&
      "`trade` starts a trade with the seller ahead of you. Then `buy red key` or `sell red key` trades any listed item at its price, as often as you like, but you cannot buy what you already have or cannot pay for. You cannot turn, move or do anything else in the maze until you write `finish trade`.",
    (maze?.rooms.some(isDark) ?? true) &&
      "Some rooms are dark. That only keeps `look` from naming what is ahead, so you need no light to win.",
    "`reload` puts you and the maze back as at the start, but not the count of commands. `exit` does not go through an exit door: in the maze, it gives up.",
    "Every command is one step. One that is impossible changes nothing, and you go on with the next.",
  ]);
  return {
    rules: paragraphs(
      "You are in a maze of square rooms. You face one side of a room, north, east, south or west, and act on what is there.",
      rules,
    ),
    layout: () =>
      paragraphs(
        "You start with no items. Each side that is not listed is a wall.",
        bullets(maze?.rooms.map(roomText) ?? []),
      ),
    answer: "Write one command a line, such as `rotate left`, `open` or `move forward`.",
  };
}
