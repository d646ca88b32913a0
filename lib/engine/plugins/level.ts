import { grouped, quote, shortened } from "../../text/wording.js";
import { completeLevel } from "../defaults.js";
import type { Level, Progress } from "../game.js";
import { someNames } from "../moves/named.js";
import { spellingOf } from "../moves/names.js";
import type { Picture } from "../picture.js";
import { keyOf } from "../solve/key.js";
import type { Calls } from "./calls.js";
import type { Plugin, Standing } from "./plugin.js";
import { probe } from "./probe.js";

/** A plug-in's step is counted as ten microseconds, so a file may play a million moves. */
const STEP_WORK = 1000;
const MAX_FACTS = 20;

/** The engine changes this in place, and the plug-in's own state inside it is replaced. */
interface Held extends Progress {
  value: unknown;
  standing: Standing;
  /** The move that led here. */
  last?: string;
}

const noState = (state: unknown) => (state === undefined || state === null) && "It gave no state.";

const noStanding = (standing: Standing) =>
  typeof standing?.won !== "boolean" && "It must give an object whose won is true or false.";

function namesFault(names: unknown): string | undefined {
  const isList =
    Array.isArray(names) && names.length > 0 && names.every((name) => typeof name === "string" && spellingOf(name));
  if (!isList) return "It must be a list of one or more names, each a text.";
  return new Set(names.map(spellingOf)).size < names.length ? "Two moves have the same name." : undefined;
}

function factsOf(value: unknown): Record<string, string> {
  const isRecord = typeof value === "object" && value !== null && !(Symbol.iterator in value);
  const fields: [string, unknown][] = isRecord ? Object.entries(value) : [["state", value]];
  const shown = (field: unknown) =>
    shortened(typeof field === "string" ? field : keyOf(field).replace(/,(?=[\]}])/g, ""), 200);
  return Object.fromEntries(fields.slice(0, MAX_FACTS).map(([name, field]) => [name, shown(field)]));
}

function changeText(before: unknown, after: unknown): string {
  const old = factsOf(before);
  const changed = Object.entries(factsOf(after)).filter(([name, now]) => old[name] !== now);
  if (changed.length > 0) return `Now ${changed.map(([name, now]) => `${name} is ${now}`).join(", ")}.`;
  return keyOf(before) === keyOf(after) ? "Nothing changes." : "The state changes.";
}

function verdictOf({ standing: { won, over, outcome, message } }: Held) {
  const [word, sentence] = won ? ["won", "Won"] : over ? ["lost", "Lost"] : ["unfinished", "Not won"];
  // A state may hold what the level hides, so no part of it enters a report.
  return { outcome: String(outcome ?? word), won, message: String(message ?? sentence), state: {} };
}

/** The engine's view of a level that a plug-in has read. */
export function levelOf(plugin: Plugin, level: unknown, calls: Calls): Level<Held, number> {
  const { moves } = plugin;
  const names = [
    ...calls.make({ member: "moves" }, () => (typeof moves === "function" ? moves(level) : moves), namesFault),
  ];
  const id = calls.nextLevelId();
  const callAt = (member: string, { steps, last, value }: Omit<Held, "standing" | "over" | "work">) => ({
    member,
    moment: () => (last === undefined ? ", at the start" : `, at move ${grouped(steps)} (${quote(last)})`),
    key: () => keyOf([id, member, last, value]),
  });
  const judge = (held: Held) => {
    held.standing = calls.make(callAt("verdict", held), () => plugin.verdict(level, held.value), noStanding);
    held.over = held.standing.won || Boolean(held.standing.over);
    return held;
  };
  // Copied for each run, in case a step changes its input.
  const first = calls.make({ member: "start" }, () => structuredClone(plugin.start(level)), noState);
  const opening = judge({ steps: 0, over: false, work: STEP_WORK, value: first, standing: { won: false } });
  const brief = calls.make({ member: "brief" }, () => plugin.brief?.(level)) ?? {};
  const { lowerBound } = plugin;

  return completeLevel<Held, number>({
    moveNames: names,
    start: () => ({ ...opening, value: structuredClone(first) }),
    step(held, code, tell) {
      const [before, move] = [held.value, names[code] as string];
      held.steps++;
      held.work += STEP_WORK;
      held.last = move;
      held.value = calls.make(callAt("step", held), () => plugin.step(level, before, move), noState);
      judge(held);
      tell?.({ type: "move", text: changeText(before, held.value) });
      return undefined;
    },
    verdict: verdictOf,
    progress: opening.standing.progress === undefined ? undefined : ({ standing }) => Number(standing.progress),
    picture(held): Picture {
      const drawn =
        plugin.draw &&
        calls.make(
          callAt("draw", held),
          () => plugin.draw?.(level, held.value),
          (picture) => !picture && "It gave no picture.",
        );
      const rows = typeof drawn === "string" ? drawn.split("\n") : drawn;
      return {
        facts: factsOf(held.value),
        ...(rows && Symbol.iterator in rows ? { rows: Array.from(rows, String) } : rows),
      };
    },
    search: () => ({
      key: ({ value }) => keyOf(value),
      lowerBound:
        lowerBound &&
        ((held) =>
          calls.make(
            callAt("lowerBound", held),
            () => lowerBound.call(plugin, level, held.value),
            (steps) => !(steps >= 0) && "It must give a number, zero or more.",
          )),
    }),
    brief: {
      ...(typeof brief === "string"
        ? { Goal: brief }
        : Object.fromEntries(Object.entries(brief).map(([name, fact]) => [name, String(fact)]))),
      Moves: `${someNames(names)}, in text or a JSON list.`,
    },
    watch: (work) => calls.watch(work),
    probe: (random) => probe({ plugin, level, names, calls }, random),
  });
}
