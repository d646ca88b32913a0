import { ProblemList } from "../shared/problems.js";
import type { ApiError } from "./client.js";
import { withLocalTimes } from "./local-time.js";

export function ErrorView({ error }: { error?: ApiError }) {
  if (!error) return null;
  // The first problem is cut from the message, since the list below shows it with its location.
  const message = error.message.replace(error.problems?.[0]?.message ?? "", "");
  return (
    <div class="notice" role="alert">
      <p>{withLocalTimes(message)}</p>
      <ProblemList problems={error.problems} />
    </div>
  );
}

/** Why the service would refuse a request, which it has told in advance. */
export const RefusalNotice = ({ refusal }: { refusal?: { detail: string } }) =>
  refusal ? <p class="notice">{withLocalTimes(refusal.detail)}</p> : null;

/** Shown in place of content that is still loading or has failed to load. */
export const Loading = ({ error, children = "Loading…" }: { error?: ApiError; children?: string }) =>
  error ? <ErrorView error={error} /> : <p class="empty">{children}</p>;
