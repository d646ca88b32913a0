import { useState } from "preact/hooks";
import type { Brief } from "../../lib/api/answer-schemas.js";
import type { Receipt } from "../../lib/service/intake/submit.js";
import { counted } from "../../lib/text/wording.js";
import { fromBase64 } from "../shared/bytes.js";
import { Card, Facts } from "../shared/frame.js";
import type { ApiError, Client } from "./client.js";
import type { Watched } from "./entry-replay.js";
import { ErrorView, FeedbackView, localTime } from "./feedback.js";
import { blobOf, type Draft, FileField } from "./file-field.js";

/** `randomUUID` needs HTTPS, which a classroom's `serve` may lack. */
const newKey = (): string => crypto.getRandomValues(new Uint32Array(4)).join("-");

async function download(challenge: Client, level: string): Promise<void> {
  const { settings } = await challenge.under("levels", level).get<{ settings: string }>();
  const href = URL.createObjectURL(new Blob([new Uint8Array(fromBase64(settings))]));
  Object.assign(document.createElement("a"), { href, download: `${level}.json` }).click();
}

interface Props {
  challenge: Client;
  brief: Brief;
  level: Brief["levels"][number];
  onEntered(): void;
  onWatch(watched: Watched): void;
}

export function LevelForm({ challenge, brief, level, onEntered, onWatch }: Props) {
  const { id, game, points, par, attemptsLeft, obstacle } = level;
  // The key changes only with the moves, so sending them again after a lost answer uses no second attempt.
  const [{ draft, key }, setEntry] = useState<{ draft: Draft; key: string }>({ draft: "", key: newKey() });
  const [{ isSending, receipt, error }, setResult] = useState<{
    isSending?: boolean;
    receipt?: Receipt;
    error?: ApiError;
  }>({});
  const mayReplay = brief.feedback === "replay" || level.practice;
  const send = async (event: Event) => {
    event.preventDefault();
    setResult({ isSending: true });
    const headers = { "idempotency-key": key, "content-type": "application/octet-stream" };
    await challenge
      .under("levels", id, "entries")
      .post<Receipt>(blobOf(draft), headers)
      .then(
        (receipt) => setResult({ receipt }),
        (error) => setResult({ error }),
      );
    onEntered();
  };

  return (
    <div class="columns">
      <Card title={id}>
        <div class="brief">
          <Facts
            facts={{
              Game: game ?? undefined,
              Worth: `${level.practice ? "Nothing: it is for practice" : counted(points, "point")}${par === undefined ? "" : `, par ${par}`}`,
              ...level.brief,
            }}
          />
        </div>
        {mayReplay && (
          <div class="actions">
            <button type="button" onClick={() => onWatch({ level: id })}>
              See the level
            </button>
            <button type="button" onClick={() => download(challenge, id).catch((error) => setResult({ error }))}>
              Download it
            </button>
          </div>
        )}
      </Card>
      {brief.role === "entrant" && (
        <Card title="Your entry">
          <form onSubmit={send}>
            {obstacle && <p class="notice">{obstacle}</p>}
            <FileField label="Moves" draft={draft} onChange={(draft) => setEntry({ draft, key: newKey() })} />
            <div class="actions">
              <button type="submit" class="primary" disabled={isSending || draft === "" || attemptsLeft === 0}>
                {isSending ? "Sending…" : "Send entry"}
              </button>
              <span class="muted">
                {attemptsLeft === null ? "As many attempts as you like" : `${counted(attemptsLeft, "attempt")} left`}
              </span>
            </div>
          </form>
          <ErrorView error={error} />
          <div role="status">
            {receipt && (
              <div class="receipt">
                <p class="muted">
                  Attempt {receipt.attempt} was received on {localTime(receipt.receivedAt)}.
                </p>
                {receipt.report ? (
                  <FeedbackView report={receipt.report} />
                ) : (
                  <p>It is stored. Results are hidden for now.</p>
                )}
                {mayReplay && (
                  <button type="button" onClick={() => onWatch({ level: id, attempt: receipt.attempt })}>
                    Replay
                  </button>
                )}
              </div>
            )}
          </div>
        </Card>
      )}
    </div>
  );
}
