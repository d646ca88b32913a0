import type { Search } from "../../../engine/game.js";
import type { State } from "../state.js";
import type { Section, World } from "../world.js";
import { commandFinder } from "./commands.js";
import { effectsOf } from "./effects.js";
import { harmlessActions } from "./harmless.js";
import { prospectsIn } from "./prospects.js";
import { type Stakes, stakesOf } from "./stakes.js";

function keyOf({ tested, tools, props, talkers }: Stakes, state: State): string {
  const { room, nuggetLevel, held, source, states, things, linesSaid } = state;
  const asTested = ({ thing }: Section, name: string) => (tested.get(thing)?.has(name) ? name : null);
  const differences = [];
  for (const [section, name] of states) {
    const now = asTested(section, name);
    if (now !== asTested(section, section.state)) differences.push(JSON.stringify([section.id, now]));
  }
  for (const [{ level, name, things: atFirst }, here] of things) {
    const [before, now] = [atFirst, here].map((list) =>
      JSON.stringify([level, name, list.flatMap((thing) => (props.has(thing) ? thing.name : []))]),
    );
    if (now !== before) differences.push(now);
  }
  for (const [section, count] of linesSaid) if (talkers.has(section)) differences.push(`${section.id}:${count}`);
  const hand = held && (!tools.has(held) || held.name);
  return JSON.stringify([room.level, room.name, nuggetLevel, hand, source?.id]) + differences.sort().join();
}

export function search(world: World): Search<State, string> {
  const sections = [...new Set(world.things.values())].flatMap((thing) => [...thing.sections.values()]);
  const stakes = stakesOf(effectsOf(world, sections));
  const { lowerBound, needs } = prospectsIn(world, stakes);
  const harmless = harmlessActions(stakes);
  const commandsAt = commandFinder(world, stakes, (state, action) => harmless.has(action) && needs(state, action));
  return {
    key: (state) => keyOf(stakes, state),
    choices: (state) => commandsAt(state).map((command) => [command]),
    lowerBound,
    weight: 4000 + 20 * (sections.length + stakes.effects.size),
  };
}
