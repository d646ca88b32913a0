import { useLayoutEffect, useRef } from "preact/hooks";
import type { Brief } from "../../../lib/api/schemas.js";
import { counted } from "../../../lib/text/wording.js";
import type { Client } from "../../online/client.js";
import { hasCome } from "../../online/clock.js";
import { ErrorView, RefusalNotice } from "../../online/error-view.js";
import { localTime } from "../../online/local-time.js";
import { Card } from "../../shared/frame.js";
import { hiddenUntil, latenessOf } from "../contest/rules.js";
import { watch } from "../entry-replay.js";
import { FeedbackView } from "../feedback-view.js";
import { FileField } from "../file-field.js";
import { LatestEntry } from "./latest-entry.js";
import type { useSending } from "./sending.js";
import { type LevelBrief, mayEnterLater, maySee } from "./state.js";

interface Props {
  challenge: Client;
  brief: Brief;
  level: LevelBrief;
  sending: ReturnType<typeof useSending>;
  onEntered(): void;
}

function allowanceOf({ count, maxAttemptsPerDay }: Brief, { attemptsLeft, practice }: LevelBrief): string {
  const daily = !practice && maxAttemptsPerDay && `At most ${counted(maxAttemptsPerDay, "attempt")} in 24 hours`;
  const left = attemptsLeft !== null && `${counted(attemptsLeft, "attempt")} left`;
  return [left || (!daily && "As many attempts as you like"), daily, !practice && `The ${count} counts`]
    .filter(Boolean)
    .join(" · ");
}

export function EntryForm({ challenge, brief, level, sending, onEntered }: Props) {
  const { input, result, language, setLanguage, edit, send } = sending;
  const { program, refusal } = level;
  const { isSending, receipt, isRepeat, error } = result;
  // A receipt lacks the result of a program, and that of moves which were sent before the reveal.
  const showsLatest = Boolean(program || (receipt && !receipt.report && level.feedback !== "none"));
  const answer = useRef<HTMLDivElement>(null);
  // Focus moves to the result, since the button disappears after the last attempt, unless the entrant is typing.
  useLayoutEffect(() => {
    if ((receipt || error) && !document.activeElement?.matches("textarea, input")) answer.current?.focus();
  }, [receipt, error]);
  const submit = (event: Event) => {
    event.preventDefault();
    if (input !== "" && !refusal) send(input);
  };
  const isLate = !refusal && !level.practice && hasCome(brief.late?.dueAt);
  return (
    <Card title="Your entry">
      {error?.code !== refusal?.code && <RefusalNotice refusal={refusal} />}
      {isLate && <p class="notice">An entry is now late. {latenessOf(brief)}</p>}
      {mayEnterLater(level) && (
        <form onSubmit={submit}>
          <FileField label={program ? "Program" : "Moves"} input={input} onChange={edit}>
            {program && (
              <select
                aria-label="Language"
                value={language}
                onChange={(event) => setLanguage(event.currentTarget.value)}
              >
                <option value="python">Python</option>
                <option value="javascript">JavaScript</option>
              </select>
            )}
          </FileField>
          {!refusal && (
            <div class="actions">
              <button type="submit" class="primary" disabled={input === ""} aria-disabled={isSending}>
                {isSending ? "Sending…" : "Send entry"}
              </button>
              <span class="muted">{allowanceOf(brief, level)}</span>
            </div>
          )}
        </form>
      )}
      <div ref={answer} class="answer" tabIndex={-1}>
        <ErrorView error={error} />
        <div role="status">
          {receipt && (!showsLatest || isRepeat) && (
            <div class="receipt">
              <p class={isRepeat ? "notice" : "muted"}>
                {isRepeat
                  ? `${program ? "This program is" : "These moves are"} already attempt ${receipt.attempt}, from ${localTime(receipt.receivedAt)}. No further attempt was used.`
                  : `Attempt ${receipt.attempt} was received on ${localTime(receipt.receivedAt)}.`}
              </p>
              {!showsLatest &&
                (receipt.report ? (
                  <FeedbackView report={receipt.report} />
                ) : (
                  <p>It is stored. Results are {hiddenUntil(brief)}.</p>
                ))}
              <div class="actions">
                {maySee(level) && !program && (
                  <button type="button" onClick={() => watch({ level: level.id, attempt: receipt.attempt })}>
                    Replay
                  </button>
                )}
                {isRepeat && !refusal && receipt.attempt < (level.attemptsUsed ?? 0) && (
                  <button type="button" onClick={sending.sendAgain}>
                    Send {program ? "it" : "them"} as a new attempt
                  </button>
                )}
              </div>
            </div>
          )}
          {showsLatest && (
            <LatestEntry
              challenge={challenge}
              level={level.id}
              version={JSON.stringify([level.attemptsUsed, level.feedback, program, receipt?.attempt])}
              onRun={onEntered}
            />
          )}
        </div>
      </div>
    </Card>
  );
}
