import type { GoalView, Picture, Sprite } from "../../engine/picture.js";
import { groupBy } from "../../text/collections.js";
import { counted, quote } from "../../text/wording.js";
import { EXIT as EXIT_SPRITE, PLAYER } from "../sprites.js";
import { BOULDER, CLOSED_DOOR, type Dungeon, EXIT, SWITCH, shown, squareAt, tileOf, WALL } from "./dungeon.js";
import { AIM_LABELS, AIMS, type Goal, isMet } from "./goals.js";
import { SPRITES } from "./sprites.js";
import { aimsHolding, holds, pileAt, type State } from "./state.js";

const badged = (sprite: Sprite, badge: string | number | undefined): Sprite | false =>
  badge !== undefined && { ...sprite, badge: String(badge).slice(0, 3) };

const counting = (sprite: Sprite, count = 0): Sprite | false =>
  count > 1 ? badged(sprite, count) : count === 1 && sprite;

function spritesOn(dungeon: Dungeon, state: State, square: number, enemies: number | undefined): Sprite[] {
  const has = (bits: number) => holds(state, square, bits);
  const pile = pileAt(dungeon, state, square);
  const due = state.litBombs.find((bomb) => bomb.square === square)?.due;
  return [
    has(WALL) && SPRITES.wall,
    has(SWITCH) && SPRITES.switch,
    has(EXIT) && EXIT_SPRITE,
    badged(SPRITES.portal, dungeon.portalIds.get(square)),
    badged(has(CLOSED_DOOR) ? SPRITES.door : SPRITES.openDoor, dungeon.doorIds.get(square)),
    counting(SPRITES.treasure, pile?.treasure),
    badged(SPRITES.key, pile?.keys[0]),
    counting(SPRITES.sword, pile?.swords.length),
    counting(SPRITES.potion, pile?.potions),
    counting(SPRITES.bomb, pile?.bombs),
    badged(SPRITES.litBomb, due && due - state.steps),
    has(BOULDER) && (has(SWITCH) ? SPRITES.boulderOnSwitch : SPRITES.boulder),
    square === state.player && (state.invincibleUntil > state.steps ? { ...PLAYER, tone: "magic" as const } : PLAYER),
    counting(SPRITES.enemy, enemies),
  ].filter((sprite) => sprite !== false);
}

function goalView(goal: Goal, holding: number): GoalView {
  const label = goal.name === "AND" ? "all of" : goal.name === "OR" ? "any of" : AIM_LABELS[goal.name];
  return { label, met: isMet(goal, holding), parts: goal.parts.map((part) => goalView(part, holding)) };
}

export function picture(dungeon: Dungeon, state: State): Picture {
  const { width, height } = dungeon;
  const enemies = groupBy(state.enemies, (square) => square);
  const invincibleFor = state.invincibleUntil - state.steps;
  const carried = [
    state.key !== undefined && `key ${quote(state.key)}`,
    state.swordKills > 0 && `sword (${counted(state.swordKills, "kill")})`,
    state.bombs > 0 && counted(state.bombs, "bomb"),
  ];
  const spritesAt = (x: number, y: number) => {
    const square = squareAt(dungeon, x, y);
    return spritesOn(dungeon, state, square, enemies.get(square)?.length);
  };
  return {
    facts: {
      Position: shown(dungeon, state.player),
      Carrying: carried.filter(Boolean).join(", ") || "nothing",
      ...(dungeon.treasure > 0 && { Treasure: `${state.treasure} of ${dungeon.treasure}` }),
      ...(dungeon.enemies.length > 0 && { Enemies: String(state.enemies.length) }),
      ...(invincibleFor > 0 && { Invincible: counted(invincibleFor, "more tick") }),
    },
    grid: { width, height, yUp: false, player: tileOf(dungeon, state.player), spritesAt },
    goal: goalView(dungeon.goal, aimsHolding(dungeon, state) | (state.wonOnExit ? AIMS.exit : 0)),
  };
}
