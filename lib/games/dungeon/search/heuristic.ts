import { type Dungeon, EXIT, PILE, UNLIT_BOMB } from "../dungeon.js";
import { GOAL_BITS, GOAL_SETS, isMet, type SimpleGoal } from "../goals.js";
import { pileAt, type State } from "../state.js";
import { boulderBound } from "./boulder-bound.js";
import { FAR, squaresWith, walkingDistances } from "./distances.js";
import type { GroupBound } from "./pattern-database.js";

type Bound = (state: State) => number;

const MAX_TREASURE_TABLES = 32;

function exitBound(dungeon: Dungeon): Bound {
  const distances = walkingDistances(dungeon, squaresWith(dungeon.cells, EXIT));
  return ({ player }) => distances[player] as number;
}

/** A lower bound by the walk to the farthest remaining treasure, and on to an exit if the goal needs one. */
function treasureBound(dungeon: Dungeon, endsOnExit: boolean): Bound {
  const squares = squaresWith(dungeon.cells, PILE).filter((square) => dungeon.piles.get(square)?.treasure);
  const onwards = endsOnExit ? walkingDistances(dungeon, squaresWith(dungeon.cells, EXIT)) : undefined;
  const tables = squares.slice(0, MAX_TREASURE_TABLES).map((square) => walkingDistances(dungeon, [square]));
  return (state) => {
    let left = 0;
    let farthest = 0;
    for (const [index, square] of squares.entries()) {
      if (!pileAt(dungeon, state, square)?.treasure) continue;
      left++;
      farthest = Math.max(farthest, (tables[index]?.[state.player] ?? 0) + (onwards?.[square] ?? 0));
    }
    return Math.max(left, farthest);
  };
}

function enemyBound(dungeon: Dungeon): Bound {
  const hasWeapons = [...dungeon.piles].some(
    ([square, { swords, potions }]) => swords.length + potions > 0 || (dungeon.cells[square] as number) & UNLIT_BOMB,
  );
  return ({ enemies }) => (enemies.length > 0 && !hasWeapons ? FAR : 0);
}

/** The heuristic. Each way of meeting the goal needs at least its largest bound, and the cheapest way counts. */
export function heuristicFor(dungeon: Dungeon, byGroups?: GroupBound): Bound {
  const meeting = GOAL_SETS.filter((goals) => isMet(dungeon.goal, goals));
  const minimal = meeting.filter((goals) => !meeting.some((fewer) => fewer !== goals && (fewer & goals) === fewer));
  const ways = minimal.map((goals) => {
    const needs = (simple: SimpleGoal) => (goals & GOAL_BITS[simple]) !== 0;
    return [
      needs("exit") && exitBound(dungeon),
      needs("treasure") && treasureBound(dungeon, needs("exit")),
      needs("boulders") && boulderBound(dungeon, byGroups),
      needs("enemies") && enemyBound(dungeon),
    ].filter((bound) => bound !== false);
  });
  return (state) => {
    let least = FAR;
    for (const bounds of ways)
      least = Math.min(
        least,
        bounds.reduce((most, bound) => Math.max(most, bound(state)), 0),
      );
    return least < FAR ? least : Infinity;
  };
}
