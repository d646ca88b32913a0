import type { PastEntry } from "../../lib/service/intake/history.js";
import { Card } from "../shared/frame.js";
import { usePage } from "../shared/paging.js";
import { type Client, getAll, useLoaded } from "./client.js";
import type { Watched } from "./entry-replay.js";
import { ErrorView, FeedbackView, localTime } from "./feedback.js";

interface Props {
  challenge: Client;
  entrant: string;
  mayWatch(level: string): boolean;
  onWatch(watched: Watched): void;
}

export function History({ challenge, entrant, mayWatch, onWatch }: Props) {
  const { value, error } = useLoaded(async () => {
    const { entries } = await getAll<"entries", { entries: PastEntry[] }>(challenge.under("entries"), "entries", {
      entrant,
      limit: "25",
    });
    return entries.sort((a, b) => Date.parse(b.receivedAt ?? "") - Date.parse(a.receivedAt ?? ""));
  }, [entrant]);
  const { shown, pager } = usePage(value ?? [], 20);
  return (
    <Card>
      <ErrorView error={error} />
      {!error && shown.length === 0 && (
        <p class="empty">{value ? "No entries have been sent through this page or the API." : "Loading…"}</p>
      )}
      <ul class="rows">
        {shown.map(({ level, attempt, receivedAt, report }) => (
          <li key={`${level}/${attempt}`}>
            <div>
              <b>
                {level}, attempt {attempt}
              </b>{" "}
              <span class="muted">{receivedAt && localTime(receivedAt)}</span>
              {report && <FeedbackView report={report} />}
            </div>
            {mayWatch(level) && (
              <button type="button" onClick={() => onWatch({ level, attempt, entrant })}>
                Replay
              </button>
            )}
          </li>
        ))}
      </ul>
      {pager}
    </Card>
  );
}
