import { useState } from "preact/hooks";
import type { Brief } from "../../../lib/api/schemas.js";
import { asMeasured, measureText } from "../../../lib/engine/objective.js";
import { counted } from "../../../lib/text/wording.js";
import type { ApiError, Client } from "../../online/client.js";
import { download } from "../../online/download.js";
import { ErrorView, RefusalNotice } from "../../online/error-view.js";
import { Markdown } from "../../online/markdown.js";
import { fromBase64 } from "../../shared/bytes.js";
import { useDialog } from "../../shared/dialog.js";
import { Card, Facts } from "../../shared/frame.js";
import { EntryForm } from "./entry-form.js";
import { PlayDialog } from "./play.js";
import { ProgramBrief } from "./program-brief.js";
import { useSending } from "./sending.js";
import { type LevelBrief, type LevelMark, maySee } from "./state.js";
import { TaskView } from "./task-view.js";

interface Props {
  challenge: Client;
  brief: Brief;
  level: LevelBrief;
  mark?: LevelMark;
  onEntered(): void;
}

function factsOf({ game, objective, points, par, practice, brief, task }: LevelBrief, mark?: LevelMark) {
  return {
    Game: game ?? undefined,
    Worth: practice ? "Nothing: it is for practice" : counted(points, "point"),
    Par: par === undefined ? undefined : measureText(asMeasured(par, objective)),
    // The task holds the brief's facts, except for where a level comes from. A task that is too large is not sent.
    ...(task ? { Level: brief.Level } : brief),
    Yours: mark?.points === undefined || practice ? undefined : `${counted(mark.points, "point")}. ${mark.why}`,
  };
}

export function LevelView({ challenge, brief, level, mark, onEntered }: Props) {
  const client = challenge.under("levels", level.id);
  const storageName = [brief.id, brief.entrant ?? "", level.id];
  const sending = useSending(client.under("entries"), storageName, level, onEntered);
  const [played, play] = useDialog("play");
  const [error, setError] = useState<ApiError>();
  const fetchSettings = async (query?: { draw: string }) =>
    fromBase64((await client.get<{ settings: string }>(query)).settings);
  const fileOf = (name: string, query?: { draw: string }) => ({
    name,
    save() {
      setError(undefined);
      fetchSettings(query).then((settings) => download(name, settings), setError);
    },
  });
  const { program } = level;
  const isGivenOut = maySee(level) && !level.hasView;
  const ownFile = fileOf(`${level.id}.json`);
  // A fixed level's shown draw is the level itself, which a game with a view keeps secret.
  const isSecret = level.hasView && !level.recipe;
  const shownDraws = Array.from({ length: program && !isSecret ? program.shown : 0 }, (_, index) =>
    fileOf(`${level.id}.shown-${index + 1}.json`, { draw: String(index + 1) }),
  );
  const isEntrant = brief.role === "entrant";
  // On a narrow screen the form lies under the task, which would push it far down.
  const [isTaskOpen] = useState(!isEntrant || matchMedia("(min-width: 860px)").matches);
  return (
    <div class="columns">
      <Card title={level.id}>
        {level.description && <Markdown text={level.description} />}
        <div class="brief">
          <Facts facts={factsOf(level, mark)} />
        </div>
        {program && (
          <ProgramBrief
            program={program}
            hasView={level.hasView}
            isDrawn={level.recipe}
            isHidden={level.feedback === "none"}
            downloads={isGivenOut && shownDraws.length === 0 ? [ownFile] : shownDraws}
          />
        )}
        {isGivenOut && !program && (
          <div class="actions">
            <button type="button" class="primary" onClick={() => play(level.id)}>
              See the level and play
            </button>
            <button type="button" onClick={ownFile.save}>
              Download it
            </button>
          </div>
        )}
        <ErrorView error={error} />
        {level.task && <TaskView label="The task" text={level.task} isOpen={isTaskOpen} />}
      </Card>
      {isEntrant && (
        <EntryForm challenge={challenge} brief={brief} level={level} sending={sending} onEntered={onEntered} />
      )}
      {played === level.id && (
        <PlayDialog
          title={level.id}
          par={level.par}
          storageName={["play", ...storageName]}
          fetchSettings={fetchSettings}
          notice={<RefusalNotice refusal={level.refusal} />}
          onSend={isEntrant && !level.refusal ? sending.sendPlayed : undefined}
          onClose={() => play()}
        />
      )}
    </div>
  );
}
