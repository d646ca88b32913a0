import { ProblemList } from "../shared/problems.js";
import type { ApiError } from "./client.js";
import { withLocalTimes } from "./local-time.js";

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

/** Stands in for what has not loaded. */
export const Waiting = ({ error, children = "Loading…" }: { error?: ApiError; children?: string }) =>
  error ? <ErrorView error={error} /> : <p class="empty">{children}</p>;
