import type { Feedback } from "../../lib/challenge/exports/audience.js";
import { REFUSALS } from "../../lib/engine/report/text.js";
import { counted, grouped } from "../../lib/text/wording.js";
import { Outcome } from "../shared/frame.js";
import { ProblemList } from "../shared/problems.js";
import type { ApiError } from "./client.js";

const MAX_RUNS = 10;

export function FeedbackView({ report: { status, runs, problems } }: { report: Feedback }) {
  return (
    <div class="feedback">
      {status !== "scored" && <Outcome won={false}>{REFUSALS[status]}</Outcome>}
      {runs.slice(0, MAX_RUNS).map(({ won, message, steps }, index) => (
        <p key={index}>
          {runs.length > 1 && <span class="muted">Run {index + 1} </span>}
          <Outcome won={won}>{message}</Outcome> <span class="muted">in {counted(steps, "step")}</span>
        </p>
      ))}
      {runs.length > MAX_RUNS && (
        <p class="muted">
          {grouped(runs.length)} runs in all, of which {grouped(runs.filter(({ won }) => won).length)} won.
        </p>
      )}
      <ProblemList problems={problems} />
    </div>
  );
}

export function ErrorView({ error }: { error?: ApiError }) {
  if (!error) return null;
  // The list has the first problem too, and with its place.
  const message = error.message.replace(error.problems?.[0]?.message ?? "", "");
  return (
    <div class="notice" role="alert">
      <p>{message}</p>
      <ProblemList problems={error.problems} />
    </div>
  );
}

const LOCAL_TIME = new Intl.DateTimeFormat(undefined, {
  ...{ weekday: "short", year: "numeric", month: "short", day: "numeric" },
  ...{ hour: "numeric", minute: "2-digit", timeZoneName: "short" },
} as const);

/** In the reader's own time zone, which is named. */
export const localTime = (time: string): string => LOCAL_TIME.format(new Date(time));
