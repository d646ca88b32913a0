import type { Entries } from "../../lib/api/schemas.js";
import type { Client } from "../online/client.js";
import { localTime } from "../online/local-time.js";
import { backOff, useLoaded } from "../online/use-loaded.js";
import { watch } from "./entry-replay.js";
import { FeedbackView } from "./feedback-view.js";

export type PastEntry = Entries["entries"][number];

export const idOf = (entry: PastEntry) => ("attempt" in entry ? entry.attempt : entry.upload);

export const nameOf = (entry: PastEntry) =>
  `${entry.level}, ${"attempt" in entry ? `attempt ${entry.attempt}` : `uploaded as ${entry.name}`}`;

const pauseWhilePending = backOff(500, 8000);

/** Loads a page of entries, and again for as long as a program among them waits to be run. */
export const useEntries = (challenge: Client, query: Record<string, string>, version: unknown) =>
  useLoaded(
    () => challenge.under("entries").get<Entries>({ ...query, marked: "true" }),
    [JSON.stringify(query), version],
    (polls, _, page) => (page?.entries.some(({ state }) => state === "pending") ? pauseWhilePending(polls) : undefined),
  );

const WITHOUT_REPORT = {
  pending: "Waiting to be run… The result will appear here.",
  failed: "The service could not run this program, and has not marked it. Tell the organiser.",
  hidden: "Stored. No result to show yet.",
};

interface Props {
  entry: PastEntry;
  isFolded?: boolean;
}

export function EntryResult({ entry, isFolded }: Props) {
  const { report, state, level, receivedAt } = entry;
  const count = report?.runs.filter(({ draw }) => draw).length ?? 0;
  const watchDraw = (first: number) => watch({ level, attempt: idOf(entry), draws: { count, first } });
  return (
    <>
      <p>
        <b>{nameOf(entry)}</b> <span class="muted">{receivedAt && localTime(receivedAt)}</span>
      </p>
      {report ? (
        <FeedbackView report={report} isFolded={isFolded} onWatchDraw={watchDraw} />
      ) : (
        <p class="muted">{WITHOUT_REPORT[state ?? "hidden"]}</p>
      )}
    </>
  );
}
