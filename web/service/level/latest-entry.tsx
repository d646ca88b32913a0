import { useEffect, useRef } from "preact/hooks";
import type { Client } from "../../online/client.js";
import { ErrorView } from "../../online/error-view.js";
import { EntryResult, useEntries } from "../past-entry.js";

interface Props {
  challenge: Client;
  level: string;
  /** The entry is loaded again when this changes. */
  version: unknown;
  /** Called when a program that was waiting has run. */
  onRun(): void;
}

/** The entrant's newest entry on a level, for a result that no receipt holds: a program's, or one revealed later. */
export function LatestEntry({ challenge, level, version, onRun }: Props) {
  const { value, error } = useEntries(challenge, { level, limit: "1" }, version);
  const entry = value?.entries[0];
  const wasPending = useRef(false);
  useEffect(() => {
    if (wasPending.current && entry?.state !== "pending") onRun();
    wasPending.current = entry?.state === "pending";
  }, [entry?.state]);
  if (!entry) return <ErrorView error={error} />;
  return (
    <div class="receipt">
      <EntryResult entry={entry} />
    </div>
  );
}
