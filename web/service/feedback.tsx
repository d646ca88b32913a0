import { useState } from "preact/hooks";
import type { Feedback } from "../../lib/challenge/exports/audience.js";
import { REFUSALS } from "../../lib/engine/report/text.js";
import { counted, grouped } from "../../lib/text/wording.js";
import { Outcome } from "../shared/frame.js";
import { ProblemList } from "../shared/problems.js";
import type { ApiError } from "./client.js";

const RUNS_AT_FIRST = 10;

export function FeedbackView({ report: { status, runs, problems } }: { report: Feedback }) {
  const [isWhole, setWhole] = useState(false);
  const wins = runs.filter(({ won }) => won);
  const shortest = wins.toSorted((a, b) => a.steps - b.steps)[0];
  return (
    <div class="feedback">
      {status !== "scored" && <Outcome won={false}>{REFUSALS[status]}</Outcome>}
      {runs.map(
        (run, index) =>
          (isWhole || index < RUNS_AT_FIRST || run === shortest) && (
            <p key={index}>
              {runs.length > 1 && <span class="muted">Run {grouped(index + 1)} </span>}
              <Outcome won={run.won}>{run.message}</Outcome> <span class="muted">in {counted(run.steps, "step")}</span>
              {run === shortest && wins.length > 1 && <span class="tag">shortest win</span>}
            </p>
          ),
      )}
      {runs.length > RUNS_AT_FIRST && (
        <p class="actions">
          <span class="muted">
            {grouped(runs.length)} runs in all, of which {grouped(wins.length)} won.
          </span>
          <button type="button" onClick={() => setWhole(!isWhole)}>
            {isWhole ? "Show fewer runs" : "Show every run"}
          </button>
        </p>
      )}
      <ProblemList problems={problems} />
    </div>
  );
}

const API_TIME = /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?Z/g;

/** To the second, since an entry may be late by no more. */
const withLocalTimes = (text: string): string =>
  text.replace(API_TIME, (time) => (Number.isNaN(Date.parse(time)) ? time : EXACT_TIME.format(new Date(time))));

export function ErrorView({ error }: { error?: ApiError }) {
  if (!error) return null;
  // The list has the first problem too, and with its place.
  const message = error.message.replace(error.problems?.[0]?.message ?? "", "");
  return (
    <div class="notice" role="alert">
      <p>{withLocalTimes(message)}</p>
      <ProblemList problems={error.problems} />
    </div>
  );
}

const TIME_PARTS = {
  weekday: "short",
  year: "numeric",
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
  timeZoneName: "short",
} as const;
const LOCAL_TIME = new Intl.DateTimeFormat(undefined, TIME_PARTS);
const EXACT_TIME = new Intl.DateTimeFormat(undefined, { ...TIME_PARTS, second: "2-digit" });

/** In the reader's own time zone, which is named. */
export const localTime = (time: string): string => LOCAL_TIME.format(new Date(time));
