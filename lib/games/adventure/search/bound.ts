import { groupBy } from "../../../text/collections.js";
import { type State, startIn } from "../state.js";
import { TOP_NUGGET_LEVEL, type World, type WorldLevel } from "../world.js";
import type { Action, Effect } from "./effects.js";
import { type Aim, Outline } from "./outline.js";
import type { Stakes } from "./stakes.js";
import { Tours } from "./tour.js";

type Bound = (state: State) => number;

/** In a level with more rooms, effects and conditions than this, a bound would cost more than it saves. */
const MAX_SIZE = 1000;
/** The time and memory that exact tours take double with each stop. A world's levels share them. */
const MAX_STOPS = 16;

/** Counts only aims that no one action could bring about together. */
function commandsFor(aims: Aim[]): number {
  const taken = new Set<Action>();
  let count = 0;
  for (const { actions } of aims) {
    if (actions.size === 0 || [...actions].some((action) => taken.has(action))) continue;
    for (const action of actions) taken.add(action);
    count++;
  }
  return count;
}

/** On entering a level, at best. */
const freshIn = ({ start }: WorldLevel): State => ({ ...startIn(start), nuggetLevel: TOP_NUGGET_LEVEL });

const placesAmong = (aims: Aim[]): Aim[] => aims.filter(({ room }) => room);

/** The commands that it takes to leave a level: what has to be done, and the way between the rooms for it. */
function boundWithin(level: WorldLevel, effects: Effect[], maxStops: number): Bound {
  const conditions = effects.flatMap(({ guards }) => guards).reduce((sum, { facts }) => sum + facts.length, 0);
  if (level.rooms.size + effects.length + conditions > MAX_SIZE) return () => 0;
  const outline = new Outline(level, effects);
  const busy = new Set(effects.map(({ action }) => action.section.room));
  const likely = (outline.landmarks(startIn(level.start)) ?? outline.landmarks(freshIn(level)))?.filter(
    ({ room }) => room && busy.has(room),
  );
  const tours = new Tours(outline, likely ?? [], maxStops);
  return (state) => {
    const aims = outline.landmarks(state);
    if (!aims) return Infinity;
    const grabs = outline.changesInHand ? 0 : aims.filter(({ isHolding }) => isHolding).length;
    const drops = Math.max(grabs - (state.held ? 0 : 1), 0);
    return commandsFor(aims) + drops + tours.through(state.room, placesAmong(aims));
  };
}

/** At most the commands that are still needed to win, from any state. */
export function boundFor(world: World, stakes: Stakes): Bound {
  const effectsIn = groupBy(stakes.effects, ({ action }) => action.section.room.level);
  const bounds = new Map<string, Bound>();
  let fromNextLevel = 0;
  for (const level of [...world.levels.values()].reverse()) {
    const effects = effectsIn.get(level.name) ?? [];
    const within = boundWithin(level, effects, MAX_STOPS - Math.floor(Math.log2(world.levels.size)));
    // Only `End_Room` is sure to lead to the next level, as its files have it.
    const afterwards = effects.some(({ change }) => change.kind === "leave") ? 0 : fromNextLevel;
    bounds.set(level.name, (state) => within(state) + afterwards);
    fromNextLevel = within(freshIn(level)) + afterwards;
  }
  return (state) => bounds.get(state.room.level)?.(state) ?? 0;
}
