import type { GoalView, Picture, Sprite } from "../../engine/picture.js";
import { groupBy } from "../../text/collections.js";
import { counted, quote } from "../../text/wording.js";
import { EXIT as EXIT_SPRITE, PLAYER } from "../sprites.js";
import { type Look, looksOf } from "./badges.js";
import { blastOf } from "./bombs.js";
import { BOULDER, CLOSED_DOOR, type Dungeon, EXIT, SWITCH, shown, squareAt, tileOf, WALL } from "./dungeon.js";
import { GOAL_BITS, GOAL_LABELS, type Goal, isMet } from "./goals.js";
import { SPRITES } from "./sprites.js";
import { goalsMet, holds, pileAt, type State } from "./state.js";

const badged = (sprite: Sprite, badge: number | undefined): Sprite | false =>
  badge !== undefined && { ...sprite, badge: String(badge).slice(0, 3) };

const paired = (sprite: Sprite, looks: Map<string, Look>, id: string | undefined): Sprite | false =>
  id !== undefined && { ...sprite, ...looks.get(id) };

const counting = (sprite: Sprite, count = 0): Sprite | false =>
  count > 1 ? badged(sprite, count) : count === 1 && sprite;

function spritesOn(dungeon: Dungeon, state: State, square: number, enemies: number | undefined): Sprite[] {
  const has = (bits: number) => holds(state, square, bits);
  const pile = pileAt(dungeon, state, square);
  const { locks, portals } = looksOf(dungeon);
  const due = state.litBombs.find((bomb) => bomb.square === square)?.due;
  return [
    has(WALL) && SPRITES.wall,
    has(SWITCH) && SPRITES.switch,
    has(EXIT) && EXIT_SPRITE,
    paired(SPRITES.portal, portals, dungeon.portalIds.get(square)),
    paired(has(CLOSED_DOOR) ? SPRITES.door : SPRITES.openDoor, locks, dungeon.doorIds.get(square)),
    counting(SPRITES.treasure, pile?.treasure),
    paired(SPRITES.key, locks, pile?.keys[0]),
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
  const label = goal.name === "AND" ? "all of" : goal.name === "OR" ? "any of" : GOAL_LABELS[goal.name];
  return { label, met: isMet(goal, holding), parts: goal.parts.map((part) => goalView(part, holding)) };
}

/** The squares that a bomb has just hit. */
function blastBetween(dungeon: Dungeon, before: State | undefined, state: State): number[] {
  const bomb = before?.litBombs[0];
  const hasExploded = bomb?.due === state.steps && state.litBombs[0]?.due !== bomb.due;
  return hasExploded ? blastOf(dungeon, bomb.square).filter((square) => !holds(state, square, WALL)) : [];
}

export function picture(dungeon: Dungeon, state: State, before?: State): Picture {
  const { width, height } = dungeon;
  const enemies = groupBy(state.enemies, (square) => square);
  const invincibleFor = state.invincibleUntil - state.steps;
  const carried = [
    state.key !== undefined && `key ${quote(state.key)}`,
    state.swordKills > 0 && `sword (${counted(state.swordKills, "kill")})`,
    state.bombs > 0 && counted(state.bombs, "bomb"),
  ];
  const blast = blastBetween(dungeon, before, state);
  const goal = goalView(dungeon.goal, goalsMet(dungeon, state) | (state.wonOnExit ? GOAL_BITS.exit : 0));
  const spritesAt = (x: number, y: number) => {
    const square = squareAt(dungeon, x, y);
    const sprites = spritesOn(dungeon, state, square, enemies.get(square)?.length);
    return blast.includes(square) ? [SPRITES.blast, ...sprites] : sprites;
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
    // The outcome decides, because a blast may kill the last enemy and the player at once.
    goal: { ...goal, met: state.outcome === "goal-met" },
  };
}
