import { groupBy } from "../../../text/collections.js";
import { walksFrom, wordForThing, wordsForVerbs } from "../phrases.js";
import { lineFault } from "../read/script.js";
import { type State, thingsIn } from "../state.js";
import type { World } from "../world.js";
import type { Action } from "./effects.js";
import type { Relevance } from "./relevance.js";

/** Makes a function that lists the commands worth trying in a state, or only the first that `isUrgent`. */
export function successorFinder(
  world: World,
  { effects }: Relevance,
  isUrgent: (state: State, action: Action) => boolean,
): (state: State) => string[] {
  const verbWords = wordsForVerbs(world);
  const move = verbWords.get("move");
  const drop = world.carrying ? verbWords.get("drop") : undefined;
  const actionsOn = groupBy(new Set(Array.from(effects, ({ action }) => action)), ({ section }) => section);
  return (state) => {
    const { room } = state;
    const walks = walksFrom(world, move, room);
    const actions = thingsIn(state, room).flatMap((thing) => {
      const section = thing.sections.get(room);
      const useful = (section && actionsOn.get(section))?.filter(({ verb }) => verbWords.has(verb));
      if (!useful) return [];
      const noun = wordForThing(world, state, thing);
      return noun ? useful.map((action) => ({ action, command: `${verbWords.get(action.verb)} ${noun}` })) : [];
    });
    const urgent = actions.find(({ action, command }) => isUrgent(state, action) && !lineFault(command));
    if (urgent) return [urgent.command];
    return [...walks, ...actions.map(({ command }) => command), ...(drop && state.held ? [drop] : [])].filter(
      (command) => !lineFault(command),
    );
  };
}
