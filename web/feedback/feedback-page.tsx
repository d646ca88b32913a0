import { useMemo } from "preact/hooks";
import { loadLevel } from "../../lib/engine/load.js";
import { unpackMoves } from "../../lib/engine/moves/packed.js";
import { analysisText, refusalText } from "../../lib/engine/report/text.js";
import type { DrawRun, FeedbackData, LevelFeedback } from "../../lib/pages/replay-data.js";
import { grouped } from "../../lib/text/wording.js";
import { type Moment, momentText } from "../replay/controls/moment.js";
import { fromRecorded, type Loaded, record, recordDraws } from "../replay/recording.js";
import { Replay } from "../replay/replay.js";
import { closeDialog, openDialog, useAddress } from "../shared/address.js";
import { fromBase64 } from "../shared/bytes.js";
import { Dialog } from "../shared/dialog.js";
import { DrawList, RunResult, winsEveryDraw } from "../shared/draws.js";
import { Card, Facts, Frame, Outcome } from "../shared/frame.js";
import { PAGE_GAMES } from "../shared/games.js";
import { ProblemList } from "../shared/problems.js";

function LevelReplay({ level: { replay, report } }: { level: LevelFeedback }) {
  const loaded = useMemo((): Loaded => {
    if (replay && "draws" in replay) return recordDraws(report?.runs ?? [], replay.draws);
    if (replay && "frames" in replay) return fromRecorded({ ...replay, problems: [] });
    const level = replay && loadLevel(fromBase64(replay.settings), PAGE_GAMES).level;
    const mistakes = new Map(report?.runs.map(({ index, analysis }) => [index, analysis?.firstMistake]));
    const recorded = level && record(level, unpackMoves(level, replay.packed));
    return { recording: recorded && { ...recorded, mistakes, reviews: replay?.reviews }, problems: [] };
  }, [replay, report]);
  return <Replay loaded={loaded} linked />;
}

function LevelCard({ level, watch }: { level: LevelFeedback; watch(start: Moment): void }) {
  const { id, maxPoints, file, mark, report, replay } = level;
  const title = (
    <>
      <bdi>{id}</bdi> {mark && <span class="tag">{`${mark.points} of ${maxPoints}`}</span>}
    </>
  );
  const analysisOf = ({ analysis }: DrawRun) => analysis && <p>{analysisText(analysis, report?.objective)}</p>;
  const buttonsFor = ({ analysis }: DrawRun, run: number) =>
    replay && (
      <div class="actions">
        {analysis?.firstMistake && (
          <button type="button" onClick={() => watch({ run, position: analysis.firstMistake ?? 0 })}>
            See the mistake
          </button>
        )}
        <button type="button" onClick={() => watch({ run, position: 0 })}>
          Replay
        </button>
      </div>
    );
  return (
    <Card title={title}>
      {mark && <p>{mark.why}</p>}
      {mark?.override?.note && <p class="notice">{mark.override.note}</p>}
      {report && report.status !== "scored" && (
        <Outcome won={false}>{refusalText(report.status, report.problems)}</Outcome>
      )}
      {report?.runs[0]?.program ? (
        <DrawList
          runs={report.runs}
          extras={(run, index) => (
            <>
              {analysisOf(run)}
              {buttonsFor(run, index)}
            </>
          )}
        />
      ) : (
        <ul class="rows">
          {report?.runs.map((run) => (
            <li key={run.index}>
              <div>
                {report.runCount > 1 && <span class="muted">Run {grouped(run.index + 1)} </span>}
                <RunResult run={run} />
                {analysisOf(run)}
              </div>
              {buttonsFor(run, run.index)}
            </li>
          ))}
        </ul>
      )}
      {report && report.runCount > report.runs.length && <p class="muted">{grouped(report.runCount)} runs in all.</p>}
      <ProblemList problems={report?.problems} />
      {(file || !mark) && <p class="muted">{file ? <code>{file}</code> : "No file came."}</p>}
    </Card>
  );
}

/** A file's best run comes first. A program has to win all the draws that count. */
const isWon = (runs: DrawRun[]) => (runs[0]?.program ? winsEveryDraw(runs) : runs[0]?.won);

const outOf = (share?: { points: number; maxPoints: number }) => share && `${share.points} of ${share.maxPoints}`;

export function FeedbackPage({ data: { title, name, total, isWithheld, levels, unplayed } }: { data: FeedbackData }) {
  const open = useAddress().level;
  const watched = levels.find(({ id, replay }) => id === open && replay);
  const watch = (id: string, moment: Moment) => openDialog("level", id, { moment: momentText(moment) });
  const won = levels.filter(({ report }) => isWon(report?.runs ?? [])).length;
  return (
    <Frame
      title={title}
      subtitle={
        <>
          Feedback for <bdi>{name}</bdi>
        </>
      }
    >
      {total && (
        <div class="totals">
          <Facts
            facts={{
              Points: outOf(total),
              "In the gradebook": outOf(total.scaled),
              "Levels won": `${won} of ${levels.length}`,
            }}
          />
        </div>
      )}
      {isWithheld && <p class="notice">This grade is not final. Ask whoever set the task about it.</p>}
      {levels.map((level) => (
        <LevelCard key={level.id} level={level} watch={(moment) => watch(level.id, moment)} />
      ))}
      {watched && (
        <Dialog key={watched.id} title={watched.id} onClose={() => closeDialog("level")}>
          <LevelReplay level={watched} />
        </Dialog>
      )}
      {unplayed.length > 0 && (
        <Card title="Files that were not played">
          {unplayed.map(({ file, reason }, index) => (
            <p key={index}>
              <code>{file}</code> {reason}
            </p>
          ))}
        </Card>
      )}
    </Frame>
  );
}
