import { useEffect, useRef, useState } from "preact/hooks";
import type { Preview } from "../../../lib/api/routes/admin/schemas.js";
import type { Losses } from "../../../lib/service/admin/log.js";
import type { ApiError } from "../../online/client.js";
import { ErrorView, Loading } from "../../online/error-view.js";
import { useLoaded } from "../../online/use-loaded.js";
import { textIn } from "../../shared/bytes.js";
import { Dialog } from "../../shared/dialog.js";
import { Card } from "../../shared/frame.js";
import type { ConsoleContext, Proposal } from "../data/context.js";
import { MAX_EDITED_BYTES, previewChanges, sendChanges } from "../data/files.js";
import { type FileConflict, isStale, type Prepared, prepare } from "../data/prepare.js";
import { isSame } from "../data/rules.js";
import { wordsFor } from "../data/spec.js";
import { Unconfirmed } from "../data/write.js";
import { FieldChange, TextDifference } from "./difference.js";
import { LossList, unnamedIn } from "./losses.js";
import { PreviewView } from "./preview-view.js";
import { useAction } from "./use-action.js";

function FileConflictView({ conflict: { path, etag, bytes, theirs } }: { conflict: FileConflict }) {
  const [old, now] = [theirs, bytes].map((each) =>
    each && each.length <= MAX_EDITED_BYTES ? textIn(each) : undefined,
  );
  return (
    <>
      <p class="notice" role="alert">
        {etag
          ? `Somebody else has ${theirs ? "changed" : "deleted"} “${path}” since you opened it.`
          : `There is a file “${path}” already.`}{" "}
        {old !== undefined && now !== undefined && "Saving removes what is struck out, and adds what is underlined."}
      </p>
      {old !== undefined && now !== undefined && <TextDifference old={old} now={now} />}
    </>
  );
}

interface Props {
  context: ConsoleContext;
  proposal: Proposal;
  onClose(): void;
  /** Called after saving with the losses that no preview named, or null if they are not known. */
  onLateLosses(losses: Losses | null): void;
}

/**
 * Previews a change, and saves it only if the files are still the versions that were previewed. Saving stops once if
 * further entrants would lose points. It cannot stop every time, since entries may never cease to arrive.
 */
export function Review({ context, proposal, onClose, onLateLosses }: Props) {
  const { challenge } = context;
  const [round, setRound] = useState(0);
  const { value, error } = useLoaded(async () => ({ ...(await prepare(context, proposal)), round }), [round]);
  const shown = value?.round === round ? value : undefined;
  const [stopped, stop] = useState<{ round: number; preview: Preview; unnamed: Losses }>();
  const rechecked = stopped?.round === round ? stopped : undefined;
  const preview = rechecked?.preview ?? shown?.preview;
  const sentRound = useRef<number | undefined>(undefined);
  const saving = useAction();
  const hasConflicts = shown !== undefined && shown.fieldConflicts.length + shown.fileConflicts.length > 0;
  const isPageStale = hasConflicts || saving.error instanceof Unconfirmed;
  useEffect(() => {
    if (isPageStale) context.done();
  }, [isPageStale, round]);

  const finish = () => {
    onClose();
    proposal.onDone?.();
    context.done("Saved.");
  };
  async function save({ changes }: Prepared) {
    if (changes.length === 0) return finish();
    if (preview && !rechecked && sentRound.current !== round) {
      // If this fails, the write itself reports the cause, or names who lost points.
      const again = await previewChanges(challenge, changes).catch(() => preview);
      const unnamed = unnamedIn(again.losses, preview.losses);
      if (unnamed) return stop({ round, preview: again, unnamed });
    }
    sentRound.current = round;
    try {
      const { losses } = await sendChanges(challenge, changes, { losses: "true" });
      finish();
      const late = losses ? unnamedIn(losses, preview?.losses) : null;
      if (late !== undefined) onLateLosses(late);
    } catch (error) {
      if (!isStale(error as ApiError)) throw error;
      setRound(round + 1);
    }
  }
  const keepTheirs = ({ fieldConflicts, fileConflicts }: Prepared) => {
    for (const edit of fieldConflicts) edit.discard?.();
    if (fileConflicts.length > 0) proposal.discardFiles?.();
    onClose();
  };

  const rules = shown?.latest ?? context.config;
  const edits = (proposal.edits ?? []).filter(({ path, value }) => !isSame(rules.at(...path), value));
  const isRefused = shown?.failure && !shown.failure.isTransient;
  const isStored = shown?.changes.length === 0;
  return (
    <Dialog title={proposal.title} onClose={onClose}>
      <div class="narrow stack">
        {round > 0 && shown && !isRefused && !isStored && (
          <p class="notice" role="alert">
            Somebody else saved a change a moment ago, so yours is not stored yet. Check it again on top of theirs.
          </p>
        )}
        {isStored && <p role="status">This is stored already. The log names anybody who lost points by it.</p>}
        {shown?.fieldConflicts.map(({ label, path }) => (
          <p key={path.join("/")} class="notice" role="alert">
            Somebody else has changed “{label}” since you opened it. Saving replaces their value, as shown below.
          </p>
        ))}
        {shown?.fileConflicts.map((conflict) => (
          <FileConflictView key={conflict.path} conflict={conflict} />
        ))}
        {edits.length > 0 && (
          <Card>
            {edits.map((edit) => (
              <FieldChange
                key={edit.path.join("/")}
                label={edit.label}
                old={wordsFor(rules.at(...edit.path), edit, rules.timeZone)}
                now={wordsFor(edit.value, edit)}
              />
            ))}
          </Card>
        )}
        {!shown && <Loading error={error}>Working out whose points would change…</Loading>}
        {preview && <PreviewView preview={preview} />}
        {rechecked && sentRound.current !== round && (
          <div class="notice" role="alert">
            <p>Not saved yet: the preview has changed since you opened it, and now names these entrants too.</p>
            <LossList losses={rechecked.unnamed} verb="Would lose" />
            <p>Save again to go ahead. Anybody else who loses points is then named to you.</p>
          </div>
        )}
        <ErrorView error={saving.error ?? shown?.failure} />
        <div class="actions">
          {shown && !isRefused && (
            <button
              type="button"
              class="primary"
              aria-disabled={saving.isBusy}
              onClick={() => saving.run(() => save(shown))}
            >
              {isStored ? "Done" : hasConflicts ? "Replace theirs with mine" : proposal.action}
              {shown.failure && " without a preview"}
            </button>
          )}
          {hasConflicts && (
            <button type="button" onClick={() => keepTheirs(shown)}>
              Keep theirs
            </button>
          )}
          <button type="button" onClick={onClose}>
            Back
          </button>
        </div>
      </div>
    </Dialog>
  );
}
