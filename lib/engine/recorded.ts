// A replay for somebody who may not have the level. It holds what they would have seen, and no settings or rules.

import { MIB } from "../text/limits.js";
import type { Problem } from "../text/problems.js";
import { completeLevel } from "./defaults.js";
import type { Level, Moves, RunState } from "./game.js";
import { runEndsOf } from "./moves/packed.js";
import type { Objective } from "./objective.js";
import type { Picture } from "./picture.js";
import { PLUGIN_PLAY_MS, watched } from "./play.js";
import type { GameEvent, Verdict } from "./run.js";

/** What was seen after one move. Only a run's last frame has `end`. */
export interface Frame {
  command: string;
  events: GameEvent[];
  picture: Picture;
  steps: number;
  end?: { over: boolean; verdict: Verdict };
}

export interface Frames {
  objective?: Objective;
  start: Omit<Frame, "command" | "events">;
  /** For each run its frames, and then the first move that was not played, if there is one. */
  runs: Frame[][];
}

/** The frames, or the problems that say why there are none. */
export interface Recorded {
  frames?: Frames;
  problems: Problem[];
}

/** A recording must fit into an API response, even in characters of three bytes. */
const MAX_CHARACTERS = MIB;

function framesOf(level: Level, { list, runEnds, label }: Moves): Frames | undefined {
  const endOf = (state: RunState) => ({ over: state.over, verdict: level.verdict(state) });
  const runs: Frame[][] = [];
  let size = 0;
  let runStart = 0;
  for (const runEnd of runEnds) {
    const frames: Frame[] = [];
    const state = level.start();
    for (let index = runStart, wasOver = false; index < runEnd && !wasOver; index++) {
      const events: GameEvent[] = [];
      wasOver = state.over;
      if (!wasOver) level.step(state, list[index], (event) => events.push(event));
      const end = state.over || index === runEnd - 1 ? endOf(state) : undefined;
      const frame = { command: label(index), events, picture: level.picture(state), steps: state.steps, end };
      size += JSON.stringify(frame).length;
      if (size > MAX_CHARACTERS) return undefined;
      frames.push(frame);
    }
    runs.push(frames);
    runStart = runEnd;
  }
  const first = level.start();
  const isEnd = first.over || runs.some(({ length }) => length === 0);
  return {
    objective: level.objective,
    start: { picture: level.picture(first), steps: 0, end: isEnd ? endOf(first) : undefined },
    runs,
  };
}

/** Records the runs of a level with a `view`. It gives undefined if they are too long for a replay. */
export const recordRuns = (level: Level, moves: Moves): Frames | undefined =>
  watched(level, () => framesOf(level, moves), PLUGIN_PLAY_MS);

const UNDER_WAY: Verdict = { outcome: "unfinished", won: false, message: "", state: {} };

/** A level whose moves are the recorded frames, so that whatever replays a level replays a recording too. */
export function playback({ objective, start, runs }: Frames): { level: Level; moves: Moves } {
  const stateAt = (frame: Frames["start"]) => ({ frame, steps: frame.steps, over: frame.end?.over ?? false, work: 0 });
  const level = completeLevel<ReturnType<typeof stateAt>, Frame>({
    objective,
    start: () => stateAt(start),
    step(state, frame, emit) {
      Object.assign(state, stateAt(frame));
      for (const event of frame.events) emit?.(event);
      return undefined;
    },
    verdict: ({ frame }) => frame.end?.verdict ?? UNDER_WAY,
    picture: ({ frame }) => frame.picture,
  });
  const list = runs.flat();
  const runEnds = runEndsOf(runs);
  return { level, moves: { list, runEnds, label: (index) => list[index]?.command ?? "", isAbridged: true } };
}
