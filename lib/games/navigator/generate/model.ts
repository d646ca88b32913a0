import type { Model } from "../../mazes/scripts.js";
import { FLASHLIGHT } from "../maze.js";
import type { GeneratedMaze, WrittenSide } from "./maze.js";

/** Something to do while facing a side. The bit flags stand for held items, opened doors and emptied containers. */
interface Action {
  commands: string[];
  needs: number;
  /** The flags that must not be set yet. */
  forbids: number;
  takes: number;
  gives: number;
  gold: number;
}

const NOTHING = { needs: 0, forbids: 0, takes: 0, gives: 0, gold: 0 };
const LEFT = ["rotate left"];
const RIGHT = ["rotate right"];
const FORWARD = ["move forward"];
const BACKWARD = ["move backward"];
const TRADE = ["trade"];
const END_TRADE = ["exit"];
/** The cap on gold in a state, which is more than any key costs. */
const MAX_GOLD = 63;

export const commandsToOpen = (key?: string): string[] => (key ? [`use ${key}`, "open"] : ["open"]);

const holdsLight = (written: WrittenSide): boolean => "item" in written && written.item === FLASHLIGHT;

/** Models a maze for the search. A state packs the flags, the gold, the trading mode and the pose into one number. */
export function modelOf({ sides, exitKey, roomCount }: GeneratedMaze, facing: number): Model {
  const flags = new Map<string | WrittenSide, number>();
  const flagOf = (subject?: string | WrittenSide): number => {
    if (subject && !flags.has(subject)) flags.set(subject, 1 << flags.size);
    return subject ? (flags.get(subject) as number) : 0;
  };
  const usefulKeys = new Set([exitKey, ...sides.map((written) => written && "key" in written && written.key)]);
  const onSale = sides.flatMap((written) => (written?.["@type"] === "seller" ? Object.keys(written.prices) : []));
  // Gold and the flashlight serve only to buy this one key.
  const bought = flagOf(onSale.find((item) => usefulKeys.has(item)));
  const goldSources = sides.filter(
    (written) => written && ("gold" in written ? written.gold > 0 : holdsLight(written)),
  );
  const wealth = bought && [FLASHLIGHT, ...goldSources].reduce((all, subject) => all | flagOf(subject), 0);

  function dealsIn(item: string, price: number): Action[] {
    const buy = { ...NOTHING, commands: [`buy ${item}`], gold: -price };
    // Buying the key sets every flag of wealth, which merges all the ways of paying into one state.
    if (item !== FLASHLIGHT) return usefulKeys.has(item) ? [{ ...buy, forbids: bought, gives: bought | wealth }] : [];
    const light = flagOf(item);
    return [
      { ...buy, forbids: light, gives: light },
      { ...NOTHING, commands: [`sell ${item}`], needs: light, forbids: bought, takes: light, gold: price },
    ];
  }

  function actionsAt(written: WrittenSide | undefined): Action[] {
    if (!written) return [];
    if (written["@type"] === "seller") return Object.entries(written.prices).flatMap((offer) => dealsIn(...offer));
    const once = (flag: number, commands: string[], more?: Partial<Action>) => [
      {
        ...NOTHING,
        commands,
        forbids: flag,
        gives: flag,
        needs: flagOf("key" in written ? written.key : undefined),
        ...more,
      },
    ];
    if (written["@type"] === "door") return written.open ? [] : once(flagOf(written), commandsToOpen(written.key));
    if (written["@type"] === "chest")
      return once(flagOf(written.items[0] ?? written), [...commandsToOpen(written.key), "check"], {
        gold: written.gold,
      });
    if (bought && holdsLight(written))
      return once(flagOf(written), ["check"], { gives: flagOf(written) | flagOf(FLASHLIGHT) });
    return written.item && usefulKeys.has(written.item) ? once(flagOf(written.item), ["check"]) : [];
  }

  const poses = 4 * roomCount;
  const places = 2 * poses;
  const perFlag = places * (MAX_GOLD + 1);
  const actions = Array.from(sides, actionsAt);
  const doors = Array.from(sides, (door) =>
    door?.["@type"] === "door" ? { room: door.nextRoom, needs: door.open ? 0 : flagOf(door) } : undefined,
  );
  const toLeave = flagOf(exitKey);
  return {
    start: facing,
    readyAt: (state) => (toLeave & ~Math.floor(state / perFlag) ? undefined : state % places),
    successors(state, go) {
      const place = state % places;
      const set = Math.floor(state / perFlag);
      const pose = place % poses;
      const gold = Math.floor((state % perFlag) / places);
      const isTrading = place >= poses;
      const isSeller = sides[pose]?.["@type"] === "seller";
      const walk = (to: number, commands: string[]) => go(state - place + to, commands);
      const pass = (side: number, commands: string[]) => {
        const door = doors[side];
        if (door && !(door.needs & ~set)) walk(door.room * 4 + (pose & 3), commands);
      };
      for (const action of isSeller === isTrading ? (actions[pose] ?? []) : []) {
        if (action.needs & ~set || action.forbids & set || gold + action.gold < 0) continue;
        const after = (set & ~action.takes) | action.gives;
        const purse = after & bought ? 0 : Math.min(gold + action.gold, MAX_GOLD);
        go(after * perFlag + purse * places + place, action.commands);
      }
      if (isTrading) return walk(pose, END_TRADE);
      if (isSeller) walk(poses + pose, TRADE);
      pass(pose, FORWARD);
      pass(pose ^ 2, BACKWARD);
      walk((pose & ~3) | ((pose + 1) & 3), RIGHT);
      walk((pose & ~3) | ((pose + 3) & 3), LEFT);
    },
  };
}
