import { kindOf } from "../../lib/programs/names.js";
import { kindBySignature, ZIP } from "../../lib/text/binary-kinds.js";
import { counted } from "../../lib/text/wording.js";
import type { Client } from "../online/client.js";
import { download } from "../online/download.js";
import { ErrorView, Loading } from "../online/error-view.js";
import { useLoaded } from "../online/use-loaded.js";
import { fromBase64 } from "../shared/bytes.js";
import { Dialog, useDialog } from "../shared/dialog.js";
import { Card } from "../shared/frame.js";
import { Pager, useOffset } from "../shared/paging.js";
import { watch } from "./entry-replay.js";
import { textOf } from "./file-input.js";
import { type LevelBrief, maySee } from "./level/state.js";
import { EntryResult, idOf, nameOf, type PastEntry, useEntries } from "./past-entry.js";

const PAGE_SIZE = 10;
const MOST_SHOWN = 100_000;

interface Props {
  challenge: Client;
  entrant: string;
  /** Limits the list to one level. */
  level?: string;
  title?: string;
  /** The list is reloaded when this changes. */
  version?: unknown;
  levels: LevelBrief[];
}

const keyOf = (entry: PastEntry): string => `${entry.level}/${idOf(entry)}`;

function extensionOf(bytes: Uint8Array, language?: string): string {
  if (!language) return "txt";
  return kindBySignature(bytes) === ZIP ? "zip" : (kindOf(language)?.main.replace("main.", "") ?? "txt");
}

function SentFile({
  challenge,
  entrant,
  entry,
  onClose,
}: Pick<Props, "challenge" | "entrant"> & { entry: PastEntry; onClose(): void }) {
  const { value, error } = useLoaded(async () => {
    const client = challenge.under("levels", entry.level, "entries", idOf(entry));
    const { moves, language } = await client.get<{ moves: string; language?: string }>({ entrant });
    const bytes = fromBase64(moves);
    const name = "attempt" in entry ? `${entry.level}-${entry.attempt}.${extensionOf(bytes, language)}` : entry.name;
    return { bytes, name };
  }, [keyOf(entry)]);
  return (
    <Dialog title={nameOf(entry)} onClose={onClose}>
      {value ? (
        <>
          <textarea aria-label="What was sent" rows={12} readOnly value={textOf(value.bytes, MOST_SHOWN)} />
          <button type="button" onClick={() => download(value.name, value.bytes)}>
            Download
          </button>
        </>
      ) : (
        <Loading error={error} />
      )}
    </Dialog>
  );
}

export function History({ challenge, entrant, level, title, version, levels }: Props) {
  const [offset, setOffset] = useOffset(PAGE_SIZE, "entries-page");
  const [sent, openSent] = useDialog("sent");
  const query = { entrant, offset: String(offset), limit: String(PAGE_SIZE), ...(level && { level }) };
  const { value: page, error } = useEntries(challenge, query, version);
  const opened = page?.entries.find((entry) => keyOf(entry) === sent);
  const levelOf = (entry: PastEntry) => levels.find(({ id }) => id === entry.level);
  const hasReplay = (level?: LevelBrief) => level && maySee(level) && !level.program;
  return (
    <Card title={title}>
      <ErrorView error={error} />
      {!error && !page?.total && <p class="empty">{page ? "No entries yet." : "Loading…"}</p>}
      <ul class="rows history">
        {page?.entries.map((entry) => (
          <li key={keyOf(entry)}>
            <div>
              <EntryResult entry={entry} isFolded />
              {entry.excerpt && <code class="excerpt">{entry.excerpt.replace(/\s*\n\s*/g, " ↵ ")}</code>}
            </div>
            {entry.points !== undefined && (
              <p>
                <b class={entry.counts ? undefined : "muted"}>{counted(entry.points, "point")}</b>
                {entry.counts && <span class="tag">counts</span>}
              </p>
            )}
            <div class="actions">
              <button type="button" onClick={() => openSent(keyOf(entry))}>
                {levelOf(entry)?.program ? "Program" : "Moves"}
              </button>
              {hasReplay(levelOf(entry)) && (
                <button type="button" onClick={() => watch({ level: entry.level, attempt: idOf(entry) })}>
                  Replay
                </button>
              )}
            </div>
          </li>
        ))}
      </ul>
      {page && <Pager page={page} size={PAGE_SIZE} onTurn={setOffset} />}
      {opened && <SentFile challenge={challenge} entrant={entrant} entry={opened} onClose={() => openSent()} />}
    </Card>
  );
}
