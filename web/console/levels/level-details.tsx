import { useMemo } from "preact/hooks";
import type { Solved } from "../../../lib/api/routes/admin/schemas.js";
import { counted } from "../../../lib/text/wording.js";
import { recordFiles } from "../../replay/recording.js";
import { Replay } from "../../replay/replay.js";
import { fromBase64, utf8 } from "../../shared/bytes.js";
import { Dialog, useTransientDialog } from "../../shared/dialog.js";
import { ProblemList } from "../../shared/problems.js";
import { LevelPicture } from "./level-picture.js";

function verdictOf({ valid, result, steps, score, drawn }: Solved): string {
  if (!valid) return "This is not a valid level.";
  if (result === "unsolvable") return "This level cannot be won.";
  if (result === "unknown")
    return "The search could not prove a par. Use the steps or the score of the best win that you know.";
  if (steps === undefined) return "It can be won. That gives no par, since the solver sees the secret.";
  const par = score === undefined ? `The shortest win takes ${counted(steps, "step")}.` : `The best score is ${score}.`;
  return drawn ? `This is one example of what the recipe draws. ${par}` : par;
}

function winTitle(solved?: Solved): string {
  if (solved?.steps === undefined) return "A win";
  return solved.score === undefined ? "The shortest win" : "The best win";
}

/** A level's picture, its par and a win that proves it. */
export function LevelDetails({ bytes, solved }: { bytes: Uint8Array; solved?: Solved }) {
  const [isWatching, setWatching] = useTransientDialog<true>("win");
  const settings = useMemo(() => (solved?.drawn ? fromBase64(solved.drawn) : bytes), [bytes, solved]);
  const win = useMemo(() => isWatching && recordFiles(settings, utf8(solved?.moves ?? "")), [isWatching, settings]);
  const isBad = solved && (!solved.valid || solved.result === "unsolvable");
  return (
    <>
      <LevelPicture settings={settings} />
      <div class="actions">
        <p role="status" class={isBad ? "notice" : undefined}>
          {solved ? verdictOf(solved) : "Looking for the best win…"}
        </p>
        {solved?.moves && (
          <button type="button" onClick={() => setWatching(true)}>
            Watch it
          </button>
        )}
      </div>
      <ProblemList problems={solved?.problems} />
      {win && (
        <Dialog title={winTitle(solved)} onClose={() => setWatching()}>
          <Replay loaded={win} />
        </Dialog>
      )}
    </>
  );
}
