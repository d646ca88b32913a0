// The commands that handle what is ahead: `check`, `open` and `use`.
import type { EventSink } from "../../engine/game.js";
import { listed, quote, shortened } from "../../text/wording.js";
import { type Command, refused } from "./command.js";
import {
  type Chest,
  type Door,
  EMPTIED,
  FLASHLIGHT,
  type HidingPlace,
  hasLock,
  itemNamed,
  OPEN,
  UNLOCKED,
} from "./maze.js";
import { bitsOf, has, type Player, setBits, sideOf } from "./player.js";

export function conditionOf(player: Player, side: Door | Chest): string {
  return has(player, side, OPEN) ? "open" : has(player, side, UNLOCKED) ? "closed" : "locked";
}

/** Says whether a door or chest is open, closed or locked, and which key it needs. */
export function describeLock(player: Player, side: Door | Chest): string {
  const needs = has(player, side, UNLOCKED) ? "" : ` and needs the ${shortened(side.key ?? "", 200)}`;
  return `The ${side.type} is ${conditionOf(player, side)}${needs}.`;
}

function describeFind(player: Player, place: Chest | HidingPlace, gold: number): string {
  const items = place.items.map((item) => (player.items.has(item) ? `a second ${item}, which is lost` : `the ${item}`));
  const finds = [...(gold > 0 ? [`${gold} gold`] : []), ...items];
  return `${place.type === "chest" ? "In" : "Behind"} the ${place.type} you find ${listed(finds, "and") || "nothing"}.`;
}

function take(player: Player, place: Chest | HidingPlace, emit?: EventSink): undefined {
  if (has(player, place, EMPTIED)) return void emit?.({ type: "check", text: `The ${place.type} holds nothing more.` });
  const gold = place.type === "chest" ? place.gold : 0;
  emit?.({ type: "take", text: describeFind(player, place, gold) });
  player.gold += gold;
  for (const item of place.items) {
    player.items.add(item);
    // Work is charged for a long name, which takes longer to compare with the held items.
    player.work += Math.max(20, item.length - 100);
  }
  setBits(player, place, bitsOf(player, place) | EMPTIED);
}

export const check: Command["run"] = (maze, player, _, emit) => {
  const side = sideOf(maze, player);
  if (side.type === "wall") emit?.({ type: "check", text: "It is a plain wall." });
  else if (side.type === "seller") emit?.({ type: "check", text: 'A seller waits for you to "trade".' });
  else if (side.type === "door" || (side.type === "chest" && !has(player, side, OPEN))) {
    emit?.({ type: "check", text: describeLock(player, side) });
  } else take(player, side, emit);
};

export const open: Command["run"] = (maze, player, _, emit) => {
  const side = sideOf(maze, player);
  if (!hasLock(side)) return refused("nothing-to-open", `A ${side.type} is ahead, not a door or a chest.`);
  if (!has(player, side, UNLOCKED)) return refused("locked", describeLock(player, side));
  emit?.({
    type: "open",
    text: has(player, side, OPEN) ? `The ${side.type} is open already.` : `You open the ${side.type}.`,
  });
  setBits(player, side, bitsOf(player, side) | OPEN);
};

export const use: Command["run"] = (maze, player, argument, emit) => {
  const item = itemNamed(argument);
  if (!item) return refused("bad-argument", 'Write "use flashlight" or name a key, as in "use red key".');
  if (!player.items.has(item)) return refused("not-held", `You do not have ${quote(item)}.`);
  if (item === FLASHLIGHT) {
    player.flashlightOn = !player.flashlightOn;
    return void emit?.({ type: "light", text: `You switch the flashlight ${player.flashlightOn ? "on" : "off"}.` });
  }
  const side = sideOf(maze, player);
  if (!hasLock(side)) return refused("no-lock", `A ${side.type} is ahead, not a door or a chest.`);
  if (side.key !== item) return refused("wrong-key", `That key does not fit this ${side.type}.`);
  const wasLocked = !has(player, side, UNLOCKED);
  setBits(player, side, (bitsOf(player, side) & EMPTIED) | (wasLocked ? UNLOCKED : 0));
  emit?.({
    type: "lock",
    text: wasLocked ? `You unlock the ${side.type}. It is still closed.` : `You shut and lock the ${side.type}.`,
  });
};
