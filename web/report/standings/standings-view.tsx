import { useMemo } from "preact/hooks";
import { markIn } from "../../../lib/challenge/marking/rows.js";
import { counted } from "../../../lib/text/wording.js";
import { type Address, navigate, openDialog, wholeNumber } from "../../shared/address.js";
import { Card } from "../../shared/frame.js";
import { ENTRANT_TESTS, entrantsAt } from "../data/filters.js";
import type { Grading } from "../data/grading.js";
import { figure, mean, median, pointBins } from "../data/statistics.js";
import { FilterBar } from "../filter-bar.js";
import { Histogram } from "../levels/charts.js";
import { refine, replayOf } from "../links.js";
import type { Arrangement } from "./order.js";
import { StandingsTable } from "./standings-table.js";

export interface ViewProps {
  grading: Grading;
  address: Address;
}

export const maxPointsOf = ({ data }: Grading): number => data.levels.reduce((sum, { points }) => sum + points, 0);

export const arrangementAt = (address: Address): Arrangement => ({
  query: address.q ?? "",
  sort: wholeNumber(address.sort, 1),
});

const arrange = ({ query, sort }: Arrangement) => refine({ q: query, sort: sort === 1 ? "" : String(sort) });

function Spread({ grading }: { grading: Grading }) {
  const { bins, words } = useMemo(() => {
    const points = grading.ranked.map((entrant) => entrant.points);
    const maxPoints = maxPointsOf(grading);
    const words = `Median ${figure(median(points))} and mean ${figure(mean(points))}, of ${figure(maxPoints)}`;
    return { bins: pointBins(points, maxPoints), words };
  }, [grading]);
  return (
    <section class="card spread">
      <div>
        <h2>Total points</h2>
        <p class="muted">{words}</p>
      </div>
      <Histogram bins={bins} unit="point" to={(points) => ({ ...grading.onlyRanked, points })} />
    </section>
  );
}

export function StandingsView({ grading, address }: ViewProps) {
  const { show, level, outcome, points, steps } = address;
  const rows = useMemo(
    () => entrantsAt(grading, { show, level, outcome, points, steps }),
    [grading, show, level, outcome, points, steps],
  );
  if (grading.everyone.length === 0) return <p class="empty">There were no files to grade.</p>;
  return (
    <>
      {grading.ranked.length > 1 && <Spread grading={grading} />}
      <Card>
        <StandingsTable
          levels={grading.data.levels}
          rows={rows}
          arrangement={arrangementAt(address)}
          onArrange={arrange}
          onEntrant={({ entrant }) => openDialog("entrant", entrant)}
          onMark={(row, id) => navigate(replayOf(markIn(row, id)?.entry ?? ""))}
        >
          <FilterBar grading={grading} address={address} all="Everyone" kinds={ENTRANT_TESTS} />
          {rows.length < grading.everyone.length && <span class="muted">{counted(rows.length, "entrant")}</span>}
        </StandingsTable>
        <p class="muted hint">Choose a score to replay it, or a name to see how the grade came about.</p>
      </Card>
    </>
  );
}
