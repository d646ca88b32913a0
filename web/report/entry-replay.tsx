import { useMemo } from "preact/hooks";
import { Replay } from "../replay/replay.js";
import { ProblemList } from "../shared/problems.js";
import { wholeNumber } from "./address.js";
import { isScored, type SentFile } from "./data/grading.js";
import { analysisOf, countedRun, isQuickToSolve, recordingOf } from "./data/replays.js";
import { problemsOf } from "./file-list.js";
import type { ViewProps } from "./standings-view.js";

const MAX_ANALYSED_RUNS = 50;

const within = (value: number, most: number): number => Math.max(Math.min(value, most), 0);

export function EntryReplay({ grading, address, file }: ViewProps & { file: SentFile }) {
  const { run: wanted, move } = address;
  const opened = useMemo(() => {
    const recording = recordingOf(grading.data, file);
    if (!recording) return undefined;
    const { level, runs } = recording;
    const run = within(wanted ? wholeNumber(wanted, 1) - 1 : countedRun(recording, file), runs.length - 1);
    const analysed = move || isQuickToSolve(level) ? new Set([run, ...runs.slice(0, MAX_ANALYSED_RUNS).keys()]) : [];
    const mistakes = new Map(Array.from(analysed, (each) => [each, analysisOf(recording, each)?.firstMistake]));
    const last = Math.max(runs[run]?.steps ?? 0, mistakes.get(run) ?? 0);
    return { recording: { ...recording, mistakes }, start: { run, position: within(wholeNumber(move, 0), last) } };
  }, [grading, file, wanted, move]);
  const problems = problemsOf(file) ?? [];
  if (opened)
    return (
      <Replay
        key={`${file.index} ${wanted} ${move}`}
        loaded={{ recording: opened.recording, problems }}
        start={opened.start}
      />
    );
  if (isScored(file))
    return <p class="notice">This entry is too large for this page. Use movejudge run --replay on its file.</p>;
  return (
    <div class="notice">
      {file.fate.kind === "unplayed" && "Its level is broken, so it was not played. "}
      {problems.length > 0 ? <ProblemList problems={problems} /> : file.fate.message}
    </div>
  );
}
