import type { Recorded } from "../../lib/engine/recorded.js";
import type { Client } from "../online/client.js";
import { fetchDraws, type SentDraw } from "../online/draw-replays.js";
import { Loading } from "../online/error-view.js";
import { useLoaded } from "../online/use-loaded.js";
import { momentText } from "../replay/controls/moment.js";
import { fromRecorded, recordFiles } from "../replay/recording.js";
import { Replay } from "../replay/replay.js";
import { type Address, closeDialog, openDialog } from "../shared/address.js";
import { fromBase64 } from "../shared/bytes.js";
import { Dialog } from "../shared/dialog.js";

interface Watched {
  level: string;
  /** An attempt's number, or an upload's id. */
  attempt: number | string;
  /** For a program: how many of its draws may be seen, and the index of the one to open. */
  draws?: { count: number; first: number };
}

export function watch({ level, attempt, draws }: Watched): void {
  const state = draws && { draws: String(draws.count), moment: momentText({ run: draws.first, position: 0 }) };
  openDialog("replay", `${level}/${attempt}`, state);
}

/** The replay that `watch` has put in the address. An organiser's address also names the entrant. */
export function EntryReplay({ challenge, address }: { challenge: Client; address: Address }) {
  const { replay = "", entrant } = address;
  const [level = "", attempt = ""] = replay.split("/");
  const draws = /^\d{1,4}$/.test(address.draws ?? "") && Number(address.draws);
  const { value, error } = useLoaded(async () => {
    const client = challenge.under("levels", level);
    const query: Record<string, string> = entrant ? { entrant } : {};
    const entry = client.under("entries", attempt);
    if (draws) return fetchDraws(draws, (draw) => entry.get<SentDraw>({ ...query, draw }));
    const [{ settings }, { moves, recorded }] = await Promise.all([
      client.get<{ settings: string }>(query),
      entry.get<{ moves: string; recorded?: Recorded }>({ ...query, replay: "true" }),
    ]);
    return recorded ? fromRecorded(recorded) : recordFiles(fromBase64(settings), fromBase64(moves));
  }, [entrant, draws]);
  const which = /^\d+$/.test(attempt) ? `attempt ${attempt}` : "uploaded file";
  return (
    <Dialog title={`${level}, ${which}`} onClose={() => closeDialog("replay")}>
      {value ? <Replay loaded={value} /> : <Loading error={error} />}
    </Dialog>
  );
}
