import { useMemo } from "preact/hooks";
import type { DrawRun } from "../../../lib/pages/replay-data.js";
import { groupBy } from "../../../lib/text/collections.js";
import { grouped } from "../../../lib/text/wording.js";
import { drawName } from "../../shared/draws.js";
import { outcomeWords } from "../../shared/outcome-words.js";
import { filesAt } from "../data/filters.js";
import { type Grading, isOfRanked, type SentFile } from "../data/grading.js";
import { drawsOf } from "../data/replays.js";
import { median } from "../data/statistics.js";
import { Link, replayOf } from "../links.js";

function DrawRow({ files, index }: { files: SentFile[]; index: number }) {
  const runOf = (file: SentFile) => drawsOf(file)[index] as DrawRun;
  const winners = files.filter((file) => runOf(file).won);
  const losers = groupBy(
    files.filter((file) => !runOf(file).won),
    (file) => runOf(file).outcome,
  );
  const fuel = median(winners.map((file) => runOf(file).program?.fuel ?? 0));
  const link = (same: SentFile[], words: string) =>
    same[0] ? <Link to={replayOf(same[0].path, index)}>{`${grouped(same.length)}${words}`}</Link> : "0";
  return (
    <tr>
      <th scope="row">{drawName(drawsOf(files[0] as SentFile), index)}</th>
      <td>{link(winners, "")}</td>
      <td>{fuel ? grouped(Math.round(fuel)) : "–"}</td>
      <td class="text">
        {[...losers]
          .sort(([, a], [, b]) => b.length - a.length)
          .map(([outcome, same], at) => [at > 0 && ", ", link(same, ` ${outcomeWords(outcome)}`)])}
      </td>
    </tr>
  );
}

/** How the programs that count did on each of a level's draws. */
export function DrawsTable({ grading, id }: { grading: Grading; id: string }) {
  const files = useMemo(
    () =>
      filesAt(grading, { level: id, show: "counted" }).filter((file) => isOfRanked(file) && drawsOf(file).length > 0),
    [grading, id],
  );
  if (!files[0]) return <p class="empty">No program has run.</p>;
  return (
    <>
      <div class="scroller">
        <table class="standings">
          <thead>
            <tr>
              <th scope="col" class="text">
                Draw
              </th>
              <th scope="col">Won</th>
              <th scope="col">Median fuel of a win</th>
              <th scope="col" class="text">
                Not won
              </th>
            </tr>
          </thead>
          <tbody>
            {drawsOf(files[0]).map((_, index) => (
              <DrawRow key={index} files={files} index={index} />
            ))}
          </tbody>
        </table>
      </div>
      <p class="muted">Of the programs that count. Each number opens the replay of one of them.</p>
    </>
  );
}
