import { recordFiles } from "../replay/recording.js";
import { Replay } from "../replay/replay.js";
import { fromBase64 } from "../shared/bytes.js";
import { Dialog } from "../shared/dialog.js";
import { type Client, useLoaded } from "./client.js";
import { ErrorView } from "./feedback.js";

/** Without an attempt, the level alone. */
export interface Watched {
  level: string;
  /** An attempt's number, or an upload's id. */
  attempt?: number | string;
  entrant?: string;
}

export function EntryReplay({ challenge, watched, onClose }: { challenge: Client; watched: Watched; onClose(): void }) {
  const { level, attempt, entrant } = watched;
  const { value, error } = useLoaded(async () => {
    const client = challenge.under("levels", level);
    const [{ settings }, entry] = await Promise.all([
      client.get<{ settings: string }>(entrant ? { entrant } : {}),
      attempt === undefined
        ? undefined
        : client.under("entries", attempt).get<{ moves: string }>(entrant ? { entrant } : {}),
    ]);
    return recordFiles(fromBase64(settings), entry && fromBase64(entry.moves));
  }, [watched]);
  const which = typeof attempt === "number" ? `attempt ${attempt}` : "uploaded file";
  return (
    <Dialog title={attempt === undefined ? level : `${level}, ${which}`} onClose={onClose}>
      <ErrorView error={error} />
      {value ? <Replay loaded={value} /> : !error && <p class="empty">Loading…</p>}
    </Dialog>
  );
}
