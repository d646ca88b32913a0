import { useMemo } from "preact/hooks";
import { loadLevel } from "../../lib/engine/load.js";
import { unpackMoves } from "../../lib/engine/moves/packed.js";
import { analysisText, refusalText } from "../../lib/engine/report/text.js";
import type { AttemptFeedback, DrawRun, FeedbackData, LevelFeedback } from "../../lib/pages/replay-data.js";
import { grouped } from "../../lib/text/wording.js";
import { type Moment, momentText } from "../replay/controls/moment.js";
import { fromRecorded, type Loaded, record, recordDraws } from "../replay/recording.js";
import { Replay } from "../replay/replay.js";
import { closeDialog, openDialog, useAddress } from "../shared/address.js";
import { fromBase64 } from "../shared/bytes.js";
import { Dialog } from "../shared/dialog.js";
import { DrawList, RunResult } from "../shared/draws.js";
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

const STATES = {
  counts: "counts",
  valid: "does not count",
  invalid: "invalid",
  unscored: "not scored, through no fault of the file",
};

function Attempt({ attempt: { file, state, isLate, earned, problems } }: { attempt: AttemptFeedback }) {
  const facts = [state && STATES[state], earned !== undefined && `would earn ${earned}`, isLate && "late"];
  return (
    <>
      <p class="muted">
        <code>{file}</code> {facts.filter(Boolean).join(" · ")}
      </p>
      <ProblemList problems={problems?.map((problem) => ({ ...problem, file }))} />
    </>
  );
}

interface CardProps {
  level: LevelFeedback;
  /** Whether the entrant has files that were not played, one of which may have been meant for this level. */
  hasUnplayed: boolean;
  watch(start: Moment): void;
}

function LevelCard({ level, hasUnplayed, watch }: CardProps) {
  const { id, maxPoints, isPractice, attempts, mark, report, replay } = level;
  const title = (
    <>
      <bdi>{id}</bdi> {mark && <span class="tag">{isPractice ? "practice" : `${mark.points} of ${maxPoints}`}</span>}
    </>
  );
  const analysisOf = ({ analysis, mistake }: DrawRun) =>
    analysis && <p>{analysisText(analysis, report?.objective, mistake)}</p>;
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
      {mark?.why && <p>{mark.why}</p>}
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
      {attempts.map((attempt, index) => (
        <Attempt key={index} attempt={attempt} />
      ))}
      {attempts.length === 0 && (
        <p class="muted">
          No file was played on this level.{hasUnplayed && " The files that were not played are listed below."}
        </p>
      )}
    </Card>
  );
}

const outOf = (share?: { points: number; maxPoints: number }) => share && `${share.points} of ${share.maxPoints}`;

export function FeedbackPage({ data: { title, name, total, isWithheld, levels, unplayed } }: { data: FeedbackData }) {
  const open = useAddress().level;
  const watched = levels.find(({ id, replay }) => id === open && replay);
  const watch = (id: string, moment: Moment) => openDialog("level", id, { moment: momentText(moment) });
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
              "Levels won": `${total.won} of ${levels.filter(({ isPractice }) => !isPractice).length}`,
            }}
          />
        </div>
      )}
      {isWithheld && <p class="notice">This grade is not final. Ask whoever set the task about it.</p>}
      {levels.map((level) => (
        <LevelCard
          key={level.id}
          level={level}
          hasUnplayed={unplayed.length > 0}
          watch={(moment) => watch(level.id, moment)}
        />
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
