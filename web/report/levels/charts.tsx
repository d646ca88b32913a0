import type { ComponentChildren } from "preact";
import type { Objective } from "../../../lib/engine/objective.js";
import { counted, grouped } from "../../../lib/text/wording.js";
import type { Address } from "../../shared/address.js";
import { usePage } from "../../shared/paging.js";
import type { Bin } from "../data/statistics.js";
import { Link } from "../links.js";

interface Bar {
  label: ComponentChildren;
  count: number;
  to: Address;
  won?: boolean;
}

/** A bar chart, with the largest counts first. */
export function Bars({
  name,
  bars,
  size = 8,
  winsLast,
}: {
  name: string;
  bars: Bar[];
  size?: number;
  winsLast?: boolean;
}) {
  const sorted = bars.toSorted((a, b) => (winsLast ? Number(a.won) - Number(b.won) : 0) || b.count - a.count);
  const { shown, pager } = usePage(sorted, size, `${name}-page`);
  const most = bars.reduce((most, { count }) => Math.max(most, count), 1);
  return (
    <>
      <ul class="bars">
        {shown.map(({ label, count, to, won }, index) => (
          <li key={index}>
            <Link to={to}>
              <span>{label}</span>
              <span class={won ? "bar win" : "bar loss"} style={{ width: `${(100 * count) / most}%` }} />
              <b>{grouped(count)}</b>
            </Link>
          </li>
        ))}
      </ul>
      {pager}
    </>
  );
}

/** Shortens a count to fit a tile or a narrow bar. */
export const compact = (count: number): string =>
  count < 1000 ? String(count) : `${Number((count / 1000).toPrecision(count < 1e5 ? 2 : 3))}k`;

export const rangeWords = (range: string): string => range.replace("~", " to ");

export const amountWords = (range: string, unit: string): string =>
  unit === "score" || unit === "gap"
    ? `a ${unit} of ${rangeWords(range)}`
    : `${rangeWords(range)} ${unit}${range === "1" ? "" : "s"}`;

/** What the wins on a level are compared by. */
export function unitOn(level?: { objective?: Objective; isRecipe?: boolean }): string {
  if (!level?.objective) return "step";
  return level.isRecipe ? "gap" : "score";
}

/** A histogram of entrants. `unit` is what the bins measure. */
export function Histogram({ bins, unit, to }: { bins: Bin[]; unit: string; to(range: string): Address }) {
  const most = Math.max(...bins.map(({ count }) => count));
  return (
    <ol class="histogram">
      {bins.map(({ label, count, range, note }) => {
        const words = `${counted(count, "entrant")} with ${amountWords(range, unit)}`;
        return (
          <li key={label} class={note}>
            {count > 0 && (
              <Link to={to(range)} title={words} aria-label={words}>
                <b>{compact(count)}</b>
                <span class="bar" style={{ height: `calc(var(--tallest) * ${count / most})` }} />
              </Link>
            )}
            <small>{label}</small>
            {bins.some((bin) => bin.note) && <small>{note ?? "\u00a0"}</small>}
          </li>
        );
      })}
    </ol>
  );
}

/** A count that links to what it counts, unless it is zero. */
export const Count = ({ count, to, label }: { count: number; to: Address; label: string }) =>
  count > 0 ? (
    <Link to={to} aria-label={`${label}: ${grouped(count)}`}>
      {grouped(count)}
    </Link>
  ) : (
    <span class="muted">0</span>
  );
