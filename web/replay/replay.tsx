import { useMemo, useRef, useState } from "preact/hooks";
import { bestWord } from "../../lib/engine/objective.js";
import type { DrawRun } from "../../lib/pages/replay-data.js";
import { drawName, fuelText, ProgramOutput } from "../shared/draws.js";
import { Card, Facts } from "../shared/frame.js";
import { ProblemList } from "../shared/problems.js";
import { CopyLink } from "./controls/copy-link.js";
import { useFit } from "./controls/fit.js";
import { useKeys } from "./controls/keys.js";
import { type Moment, momentInAddress, useMomentInAddress } from "./controls/moment.js";
import { Transport } from "./controls/transport.js";
import { GoalTree } from "./goal-tree.js";
import { MoveList, RunList } from "./panels/lists.js";
import { Panel } from "./panels/panel.js";
import { Stage } from "./panels/stage.js";
import { Summary } from "./panels/summary.js";
import { type Reviewer, useReview } from "./panels/use-review.js";
import { Verdict } from "./panels/verdict.js";
import type { Loaded, Recording } from "./recording.js";
import { Timeline } from "./timeline.js";

interface Options {
  start?: Moment;
  /** Offers a link to the moment. Set it where the page needs no token to show this replay again. */
  linked?: boolean;
  /** Finds the first mistake and a shortest route. Give it only to those who may see the answer. */
  reviewer?: Reviewer;
}

const START: Moment = { run: 0, position: 0 };

/** Plays the runs of one recording, or a program's draws, which are a recording each. */
function Player({ recordings, start = START, linked = false, reviewer }: Options & { recordings: Recording[] }) {
  const runs = useMemo(() => recordings.flatMap(({ draw, runs }): DrawRun[] => (draw ? [draw] : runs)), [recordings]);
  const replay = useRef<HTMLDivElement>(null);
  const [now, setNow] = useState<Moment & { plays?: boolean; isOnRoute?: boolean }>(() => momentInAddress() ?? start);
  const [showsGhost, showGhost] = useState(false);
  const run = Math.min(now.run, runs.length - 1);
  const recording = (recordings[run] ?? recordings[0]) as Recording;
  const { draw } = recording;
  const recordedRun = draw ? 0 : run;
  const own = useMemo(() => new Timeline(recording, recordedRun), [recording, recordedRun]);
  const isUnplayed = draw !== undefined && own.written === 0;
  const isReviewable = !recording.level.view && !isUnplayed;
  const { review, isSearching, searchFurther } = useReview(recording, recordedRun, isReviewable ? reviewer : undefined);
  const route = useMemo(
    () => review?.shortest && { timeline: own.branch(review.shortest), shared: review.shortest.shared },
    [own, review],
  );
  const timeline = (now.isOnRoute && route?.timeline) || own;
  const best = bestWord(own.level.objective);
  const routeName = own.level.objective ? "Best" : "Shortest";
  const isOwn = timeline === own;
  const ghost = showsGhost && isOwn ? route : undefined;
  const ownMistake = recording.mistakes?.get(recordedRun) ?? review?.firstMistake;
  const marked = { timeline, mistake: isOwn ? ownMistake : undefined };
  const position = Math.min(now.position, timeline.length);
  const picture = useMemo(() => timeline.pictureAt(position), [timeline, position]);

  const seek = (move: (position: number) => number, pauses?: boolean) =>
    setNow((was) => {
      // A key press can arrive after the run has changed but before it is rendered, and is then ignored.
      if (was.run !== now.run) return was;
      const position = Math.max(0, Math.min(move(Math.min(was.position, timeline.length)), timeline.length));
      return { ...was, position, plays: was.plays && !pauses && position < timeline.length };
    });
  const pickRun = (run: number) => runs[run] && setNow({ run, position: 0 });
  const switchRoute = () =>
    setNow({
      run,
      position: Math.min(route?.shared ?? 0, isOwn ? Infinity : position),
      isOnRoute: isOwn,
      plays: isOwn,
    });
  const writeMoment = useMomentInAddress(
    { run, position: isOwn ? position : Math.min(position, route?.shared ?? 0) },
    setNow,
  );
  useKeys(replay, runs.length > 1 ? { ArrowUp: () => pickRun(run - 1), ArrowDown: () => pickRun(run + 1) } : {});
  useFit(replay);

  const player = (
    <div class="replay" ref={replay}>
      <section class={isOwn ? "card stage" : "card stage on-route"}>
        <Verdict
          {...marked}
          position={position}
          ghost={ghost?.timeline}
          isAbridged={recording.moves.isAbridged}
          draw={isOwn ? draw : undefined}
        />
        <Stage key={draw && run} {...marked} position={position} ghost={ghost?.timeline} picture={picture} />
        {isUnplayed ? (
          <div class="failure">
            <ProgramOutput key={run} run={draw} />
          </div>
        ) : (
          <Transport
            {...marked}
            replay={replay}
            position={position}
            startsSlow={!picture.grid}
            isPlaying={Boolean(now.plays) && position < timeline.length}
            onPlay={(plays) => setNow((was) => ({ ...was, plays }))}
            onSeek={seek}
          >
            {route && (
              <button
                type="button"
                class="ghost-switch"
                aria-label={isOwn ? `${routeName} route` : "Back to the run"}
                aria-pressed={isOwn ? showsGhost : undefined}
                onClick={isOwn ? () => showGhost(!showsGhost) : switchRoute}
              >
                {isOwn ? routeName : "Back"}
                <span>{isOwn ? " route" : " to the run"}</span>
              </button>
            )}
          </Transport>
        )}
      </section>
      <div class="column facts-column">
        <Summary
          timeline={own}
          mistake={ownMistake}
          position={position}
          review={review}
          title={draw && drawName(runs, run)}
          onPick={(position) => setNow({ run, position })}
        >
          {draw && <p class="muted">{fuelText(draw)}</p>}
          {isSearching && <p class="muted">Looking for a {best} win…</p>}
          {searchFurther && (
            <button type="button" title="The page may stand still for some seconds" onClick={searchFurther}>
              Search further
            </button>
          )}
          {route && (
            <button type="button" aria-pressed={!isOwn} onClick={switchRoute}>
              Watch a {best} win
            </button>
          )}
        </Summary>
        {(picture.goal || Object.keys(picture.facts).length > 0) && (
          <Panel name="now" title="Now">
            {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
            <div tabIndex={0}>
              <Facts facts={picture.facts} />
              {picture.goal && <GoalTree goals={[picture.goal]} />}
            </div>
          </Panel>
        )}
      </div>
      <div class="column lists">
        {runs.length > 1 && <RunList level={timeline.level} runs={runs} current={run} onPick={pickRun} />}
        <MoveList
          {...marked}
          position={position}
          ghost={ghost}
          action={linked && isOwn && <CopyLink key={`${run} ${position}`} onCopy={writeMoment} />}
          onPick={(position) => seek(() => position, true)}
        />
        <p class="keys muted">
          <kbd>Space</kbd> play <kbd>←</kbd>
          <kbd>→</kbd> step{" "}
          {runs.length > 1 ? (
            <>
              <kbd>↑</kbd>
              <kbd>↓</kbd> run
            </>
          ) : (
            <kbd>End</kbd>
          )}
        </p>
      </div>
    </div>
  );
  return (
    <>
      {player}
      {!isUnplayed && (draw?.draw?.output || draw?.draw?.errors) && (
        <Card key={run} title="What the program wrote">
          <ProgramOutput run={draw} />
        </Card>
      )}
    </>
  );
}

/** Shows a replay and its problems. Give it a new `key` for each recording, which resets its state. */
export function Replay({ loaded: { recording, draws, problems }, ...options }: Options & { loaded: Loaded }) {
  const recordings = useMemo(() => draws ?? (recording && [recording]), [draws, recording]);
  return (
    <>
      {recordings && <Player recordings={recordings} {...options} />}
      {problems.length > 0 && (
        <Card title={recordings ? "Warnings" : "This cannot be played until these are mended"}>
          <ProblemList problems={problems} />
        </Card>
      )}
    </>
  );
}
