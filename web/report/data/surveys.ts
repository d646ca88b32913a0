// Replays a level's entries to find where runs ended or first went wrong. The page does this on demand, so that it
// costs `grade` nothing.
import { useEffect, useState } from "preact/hooks";
import type { Tile } from "../../../lib/engine/picture.js";
import type { Run } from "../../../lib/engine/run.js";
import { memoized } from "../../../lib/text/collections.js";
import type { Recording } from "../../replay/recording.js";
import { type Grading, isOfRanked, isScored, type SentFile } from "./grading.js";
import { analysisOf, countedRun, movesOfRun, recordingOf } from "./replays.js";

/** A run, and the place where it ended or first went wrong. */
export interface Finding extends Pick<Run, "won" | "outcome" | "message" | "steps" | "score"> {
  file: SentFile;
  run: number;
  place: Tile | string;
  mistake?: { move: number; words: string };
}

const placeWords = (place: Tile | string): string => (typeof place === "string" ? place : `(${place.x}, ${place.y})`);

function ending({ level, runs }: Recording, file: SentFile, run: number): Finding {
  const played = runs[run] as Run;
  const { won, outcome, message, steps, score } = played;
  return { file, run, won, outcome, message, steps, score, place: level.locate(played) };
}

function firstMistake(recording: Recording, file: SentFile): Finding[] {
  const { level } = recording;
  const run = countedRun(recording, file);
  const move = analysisOf(recording, run)?.firstMistake;
  if (!move) return [];
  const { list, label } = movesOfRun(recording.moves, run);
  const state = level.start();
  for (let index = 0; index < move - 1; index++) level.step(state, list[index]);
  const verdict = level.verdict(state);
  const place = level.locate(verdict);
  const where = place === verdict.message ? "" : ` ${typeof place === "string" ? "in" : "at"} ${placeWords(place)}`;
  return [
    { ...ending(recording, file, run), place, mistake: { move, words: `Move ${move}: ${label(move - 1)}${where}` } },
  ];
}

const QUESTIONS = {
  endings: (recording: Recording, file: SentFile) => recording.runs.map((_, run) => ending(recording, file, run)),
  mistakes: firstMistake,
};

type Question = keyof typeof QUESTIONS;

const SLICE_MS = 30;

class Survey {
  readonly found: Finding[] = [];
  /** How many entries the page has no replay of. */
  missed = 0;
  done = 0;

  constructor(
    private readonly grading: Grading,
    private readonly question: Question,
    readonly files: SentFile[],
  ) {}

  get isDone(): boolean {
    return this.done === this.files.length;
  }

  workAWhile(): void {
    for (const until = performance.now() + SLICE_MS; !this.isDone && performance.now() < until; ) {
      const file = this.files[this.done++] as SentFile;
      const recording = recordingOf(this.grading.data, file);
      if (!recording) this.missed++;
      else for (const finding of QUESTIONS[this.question](recording, file)) this.found.push(finding);
    }
  }
}

const surveyOf = memoized((grading: Grading) =>
  memoized((question: Question) =>
    memoized(
      (level: string) =>
        new Survey(
          grading,
          question,
          grading.files.filter((file) => file.result.level === level && isScored(file) && isOfRanked(file)),
        ),
    ),
  ),
);

/** Gives a cached survey, and advances it in short slices so that the page stays responsive. */
export function useSurvey(grading: Grading, question: Question | undefined, level = ""): Survey | undefined {
  const survey = question && surveyOf(grading)(question)(level);
  const [, setRounds] = useState(0);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout>;
    const work = () => {
      survey?.workAWhile();
      setRounds((rounds) => rounds + 1);
      if (!survey?.isDone) timer = setTimeout(work);
    };
    if (survey && !survey.isDone) timer = setTimeout(work);
    return () => clearTimeout(timer);
  }, [survey]);
  return survey;
}
