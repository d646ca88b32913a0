import { useLayoutEffect, useRef } from "preact/hooks";
import type { Brief } from "../../../lib/api/schemas.js";
import { counted } from "../../../lib/text/wording.js";
import type { Client } from "../../online/client.js";
import { hasCome } from "../../online/clock.js";
import { ErrorView } from "../../online/error-view.js";
import { localTime } from "../../online/local-time.js";
import { Card } from "../../shared/frame.js";
import { latenessOf } from "../contest/rules.js";
import type { Watched } from "../entry-replay.js";
import { FeedbackView } from "../feedback-view.js";
import { FileField } from "../file-field.js";
import { LatestProgram } from "./latest-program.js";
import type { useSending } from "./sending.js";
import { blockerOf, type LevelBrief, maySee } from "./state.js";

interface Props {
  challenge: Client;
  brief: Brief;
  level: LevelBrief;
  sending: ReturnType<typeof useSending>;
  onEntered(): void;
  onWatch(watched: Watched): void;
}

function allowanceOf({ count, maxAttemptsPerDay }: Brief, { attemptsLeft, practice }: LevelBrief): string {
  const daily = !practice && maxAttemptsPerDay && `At most ${counted(maxAttemptsPerDay, "attempt")} in 24 hours`;
  const left = attemptsLeft !== null && `${counted(attemptsLeft, "attempt")} left`;
  return [left || (!daily && "As many attempts as you like"), daily, !practice && `The ${count} counts`]
    .filter(Boolean)
    .join(" · ");
}

export function EntryForm({ challenge, brief, level, sending, onEntered, onWatch }: Props) {
  const { input, result, language, setLanguage, edit, send } = sending;
  const { program } = level;
  const { isSending, receipt, isRepeat, error } = result;
  const blocker = blockerOf(brief, level);
  const answer = useRef<HTMLDivElement>(null);
  // Focus moves to the result, since the button disappears after the last attempt, unless the entrant is typing.
  useLayoutEffect(() => {
    if ((receipt || error) && !document.activeElement?.matches("textarea, input")) answer.current?.focus();
  }, [receipt, error]);
  const submit = (event: Event) => {
    event.preventDefault();
    if (input !== "" && !blocker) send(input);
  };
  const isLate = !blocker && !level.practice && hasCome(brief.late?.dueAt);
  return (
    <Card title="Your entry">
      {blocker && error?.code !== "not-open" && <p class="notice">{blocker.text}</p>}
      {isLate && <p class="notice">An entry is now late. {latenessOf(brief)}</p>}
      {(!blocker || blocker.isTemporary) && (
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
          {!blocker && (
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
          {receipt && (!program || isRepeat) && (
            <div class="receipt">
              <p class={isRepeat ? "notice" : "muted"}>
                {isRepeat
                  ? `${program ? "This program is" : "These moves are"} already attempt ${receipt.attempt}, from ${localTime(receipt.receivedAt)}. No further attempt was used.`
                  : `Attempt ${receipt.attempt} was received on ${localTime(receipt.receivedAt)}.`}
              </p>
              {!program &&
                (receipt.report ? (
                  <FeedbackView report={receipt.report} />
                ) : (
                  <p>It is stored. Results are hidden for now.</p>
                ))}
              <div class="actions">
                {maySee(level) && !program && (
                  <button type="button" onClick={() => onWatch({ level: level.id, attempt: receipt.attempt })}>
                    Replay
                  </button>
                )}
                {isRepeat && !blocker && receipt.attempt < (level.attemptsUsed ?? 0) && (
                  <button type="button" onClick={sending.sendAgain}>
                    Send {program ? "it" : "them"} as a new attempt
                  </button>
                )}
              </div>
            </div>
          )}
          {program && (
            <LatestProgram
              challenge={challenge}
              level={level.id}
              version={JSON.stringify([level.attemptsUsed, level.feedback, program, receipt?.attempt])}
              onRun={onEntered}
              onWatch={onWatch}
            />
          )}
        </div>
      </div>
    </Card>
  );
}
