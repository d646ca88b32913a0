import { pick, type Random } from "../../engine/random.js";
import { fitsPar, maxParFor } from "./preset.js";

/** A node of the search tree: a state, its parent node and the commands between them. */
interface SearchNode {
  state: number;
  steps: number;
  parent?: SearchNode;
  commands: readonly string[];
}

/** Calls `go` for each successor of a state, with the commands that lead there. */
type Successors = (state: number, go: (next: number, commands: readonly string[]) => void) => void;

/** A generator's own model of its level, so that the solver can change without changing levels. */
export interface Model {
  start: number;
  successors: Successors;
  /** The player's place, if all that remains in this state is to leave. */
  readyAt(state: number): number | undefined;
}

/** For each place, the first node in which the player is there and ready to leave, by Dijkstra's algorithm. */
function firstReadyNodes({ start, successors, readyAt }: Model, maxSteps: number): Map<number, SearchNode> {
  const firsts = new Map<number, SearchNode>();
  const leastSteps = new Map([[start, 0]]);
  const bySteps: SearchNode[][] = Array.from({ length: maxSteps + 1 }, () => []);
  bySteps[0]?.push({ state: start, steps: 0, commands: [] });
  for (const nodes of bySteps) {
    for (const parent of nodes) {
      if (leastSteps.get(parent.state) !== parent.steps) continue;
      const place = readyAt(parent.state);
      if (place !== undefined && !firsts.has(place)) firsts.set(place, parent);
      successors(parent.state, (state, commands) => {
        const steps = parent.steps + commands.length;
        if (steps >= (leastSteps.get(state) ?? Infinity)) return;
        leastSteps.set(state, steps);
        bySteps[steps]?.push({ state, steps, parent, commands });
      });
    }
  }
  return firsts;
}

const scriptTo = ({ parent, commands }: SearchNode): string[] => (parent ? [...scriptTo(parent), ...commands] : []);

/** Picks one of `places` for the exit, so that the shortest win fits the par. `leaving` is that win's last commands. */
export function placeExit(
  random: Random,
  model: Model,
  { par, places, leaving }: { par: number; places: number[]; leaving: string[] },
): { place: number; script: string[] } | undefined {
  const firsts = firstReadyNodes(model, maxParFor(par));
  const fitting = places.filter((place) => fitsPar(par, (firsts.get(place)?.steps ?? Infinity) + leaving.length));
  if (fitting.length === 0) return undefined;
  const place = pick(random, fitting);
  return { place, script: [...scriptTo(firsts.get(place) as SearchNode), ...leaving] };
}
