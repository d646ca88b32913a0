import { EMPTIED, hasLock, type Maze, UNLOCKED } from "../maze.js";
import { type Player, start } from "../player.js";
import { commandsOnDoors, commandsToLeave, costToOpen } from "./doors.js";
import { bitsOfAll, bitToOpen, PROFIT, RelaxedMaze, type ResourceBits, resourcesOf } from "./relaxed-maze.js";
import { type Relevance, wealthOf } from "./relevance.js";

const MAX_RESOURCES = 30;

const placeOf = ({ sides }: Relevance, { room, facing, trading }: Player): number =>
  room * 4 + facing + (trading ? sides.length : 0);

/** Solves the relaxed maze, tracking as many resources as fit in its tables. */
function solveRelaxed(maze: Maze, relevance: Relevance): { relaxed: RelaxedMaze; bits: ResourceBits } {
  let resources = resourcesOf(relevance).slice(0, MAX_RESOURCES);
  for (;;) {
    const bits: ResourceBits = new Map(resources.map((resource, index) => [resource, 1 << index]));
    const relaxed = new RelaxedMaze(relevance, bits, maze.gold);
    relaxed.commandsFrom(placeOf(relevance, start(maze)), 0);
    if (!relaxed.isFull || resources.length === 0) return { relaxed, bits };
    resources = resources.slice(0, resources.length * 0.75);
  }
}

/** A lower bound on the commands that a player needs to leave without reloading. */
export function heuristicFor(maze: Maze, relevance: Relevance): (player: Player) => number {
  const { sides } = relevance;
  const { relaxed, bits } = solveRelaxed(maze, relevance);
  const sideById = new Map(sides.flatMap((side) => ("id" in side ? [[side.id, side]] : [])));

  /** A lower bound on the commands other than those that unlock and open doors. */
  function commandsOnPickups(player: Player): number {
    let resources = bitsOfAll(bits, [...player.items]);
    let spentOnChests = 0;
    for (const [id, now] of player.changes) {
      const side = sideById.get(id);
      if (!side) continue;
      // An unlocked lock shows that the player once had its key, even if that has since been sold.
      if (hasLock(side) && now & UNLOCKED) resources |= bitToOpen(bits, side);
      if (side.type === "door") continue;
      if (now & EMPTIED) resources |= bitsOfAll(bits, [side, ...side.items]);
      else spentOnChests += Math.max(costToOpen(side.initial) - costToOpen(now), 0);
    }
    if (wealthOf(relevance, player) > relaxed.wealthWith(resources)) resources |= bitsOfAll(bits, [PROFIT]);
    return relaxed.commandsFrom(placeOf(relevance, player), resources) - spentOnChests;
  }

  const allResources = bitsOfAll(bits, [...bits.keys()]);
  return (player) => {
    const onPickups = commandsOnPickups(player);
    // `commandsToLeave` is slow, and can give a higher bound only when no pickup needs a detour.
    const isDetour = onPickups > relaxed.commandsFrom(placeOf(relevance, player), allResources);
    return Math.max(onPickups + commandsOnDoors(sides, player), isDetour ? 0 : commandsToLeave(sides, player));
  };
}
