// Lower bounds on the commands to leave a maze, assuming that the player has every key.
import { EXIT, OPEN, type Side, UNLOCKED } from "../maze.js";
import { bitsOf, type Player } from "../player.js";

export const costToOpen = (bits: number): number => (bits & OPEN ? 0 : bits & UNLOCKED ? 1 : 2);

type Reach = (place: number, cost: number) => void;

/** Dijkstra's algorithm with a bucket queue. `leave` calls `reach` with each neighbour of a place and its cost. */
function costToExit(start: number, placeCount: number, leave: (place: number, reach: Reach) => void): number {
  const least = Array<number>(placeCount).fill(Infinity);
  const byCost = [[start]];
  let spent = 0;
  let best = Infinity;
  const reach: Reach = (place, cost) => {
    const total = spent + cost;
    if (place === EXIT) best = Math.min(best, total);
    else if (total < (least[place] as number)) {
      least[place] = total;
      byCost[total] ??= [];
      byCost[total].push(place);
    }
  };
  least[start] = 0;
  for (; spent < Math.min(byCost.length, best); spent++)
    for (const place of byCost[spent] ?? []) if (least[place] === spent) leave(place, reach);
  return best;
}

/** The fewest commands that unlock and open doors, on any way out. */
export const commandsOnDoors = (sides: Side[], player: Player): number =>
  costToExit(player.room, sides.length / 4, (room, reach) => {
    for (let facing = 0; facing < 4; facing++) {
      const side = sides[room * 4 + facing];
      if (side?.type === "door") reach(side.nextRoom, costToOpen(bitsOf(player, side)));
    }
  });

export const turned = (pose: number, turns: number): number => (pose & ~3) | ((pose + turns) & 3);

export const entered = (room: number, pose: number): number => (room === EXIT ? EXIT : room * 4 + (pose & 3));

/** The fewest commands of all kinds, for a player who has nothing left to collect. */
export const commandsToLeave = (sides: Side[], player: Player): number =>
  costToExit(player.room * 4 + player.facing, sides.length, (pose, reach) => {
    const ahead = sides[pose];
    const behind = sides[turned(pose, 2)];
    reach(turned(pose, 1), 1);
    reach(turned(pose, 3), 1);
    if (ahead?.type === "door") reach(entered(ahead.nextRoom, pose), 1 + costToOpen(bitsOf(player, ahead)));
    if (behind?.type === "door" && bitsOf(player, behind) & OPEN) reach(entered(behind.nextRoom, pose), 1);
  });
