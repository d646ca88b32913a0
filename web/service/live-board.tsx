import { useEffect, useState } from "preact/hooks";
import type { Board } from "../../lib/challenge/exports/audience.js";
import { everyRow } from "../../lib/challenge/marking/mark.js";
import type { Row } from "../../lib/challenge/marking/standings.js";
import { counted } from "../../lib/text/wording.js";
import { Card } from "../shared/frame.js";
import { StandingsTable } from "../shared/standings-table.js";
import { type Client, getAll, useLoaded } from "./client.js";
import { ErrorView, localTime } from "./feedback.js";

/** Soon at first, to catch an entry just sent, and then seldom, since every look costs the organiser money. */
const pauseAfter = (looks: number): number => Math.min(1000 * 2 ** looks, 30_000);

export function LiveBoard({
  challenge,
  self,
  onEntrant,
}: {
  challenge: Client;
  self?: string;
  onEntrant?(row: Row): void;
}) {
  const [looks, setLooks] = useState(0);
  const result = useLoaded(
    () => getAll<"rows", Board>(challenge.under("standings"), "rows", { limit: "500" }),
    [looks],
  );
  const { value: board, error } = result;
  useEffect(() => {
    const timer = setInterval(() => document.hidden || setLooks(looks + 1), pauseAfter(looks));
    return () => clearInterval(timer);
  }, [result]);
  return (
    <Card>
      <ErrorView error={error} />
      {board?.frozenAt && (
        <p class="notice">
          The board is frozen as of {localTime(board.frozenAt)}. Later entries count, but are not shown yet.
        </p>
      )}
      {board?.pending ? (
        <p class="notice">{counted(board.pending, "entry is", "entries are")} still being scored.</p>
      ) : null}
      {board ? (
        <StandingsTable levels={board.levels} rows={everyRow(board)} self={self} onEntrant={onEntrant} />
      ) : (
        !error && <p class="empty">Loading…</p>
      )}
    </Card>
  );
}
