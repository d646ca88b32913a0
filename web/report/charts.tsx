import type { ComponentChildren } from "preact";
import { counted, grouped } from "../../lib/text/wording.js";

export interface Bar {
  key: string;
  label: ComponentChildren;
  count: number;
}

const MAX_BARS = 12;
const MAX_BINS = 12;

/** The largest counts first. */
export function Bars({ bars }: { bars: Bar[] }) {
  const shown = bars.toSorted((a, b) => b.count - a.count).slice(0, MAX_BARS);
  const most = shown[0]?.count ?? 1;
  return (
    <ul class="bars">
      {shown.map(({ key, label, count }) => (
        <li key={key}>
          <span>{label}</span>
          <span class="bar" style={{ width: `${(100 * count) / most}%` }} />
          <b>{grouped(count)}</b>
        </li>
      ))}
      {bars.length > MAX_BARS && <li class="muted">and {grouped(bars.length - MAX_BARS)} more</li>}
    </ul>
  );
}

/** The last bin takes the slowest twentieth whatever their steps, so that one stray entry cannot flatten the rest. */
export function Histogram({ steps, par }: { steps: number[]; par?: number }) {
  const sorted = steps.toSorted((a, b) => a - b);
  const least = Math.min(sorted[0] ?? 0, par ?? Infinity);
  const span = Math.max(sorted[Math.floor(sorted.length * 0.95)] ?? 0, par ?? 0, least + 4) - least + 1;
  const width = Math.ceil(span / MAX_BINS);
  const counts = Array<number>(Math.ceil(span / width)).fill(0);
  const binOf = (value: number) => Math.min(Math.floor((value - least) / width), counts.length - 1);
  for (const value of steps) counts[binOf(value)] = (counts[binOf(value)] ?? 0) + 1;
  const isOpenEnded = (sorted.at(-1) ?? 0) >= least + counts.length * width;
  return (
    <>
      <ol class="histogram">
        {counts.map((count, bin) => (
          <li key={bin} class={par !== undefined && bin === binOf(par) ? "par" : undefined}>
            <b>{count > 0 ? grouped(count) : ""}</b>
            <span class="bar" style={{ height: `${(110 * count) / Math.max(...counts)}px` }} />
            <small>
              {least + bin * width}
              {isOpenEnded && bin === counts.length - 1 && "+"}
            </small>
            <small>{par !== undefined && bin === binOf(par) ? "par" : "\u00a0"}</small>
          </li>
        ))}
      </ol>
      <p class="muted">
        Median {counted(sorted[sorted.length >> 1] ?? 0, "step")}
        {width > 1 && `, in bins of ${width}`}. {par === undefined && "For a par, run movejudge check --write."}
      </p>
    </>
  );
}
