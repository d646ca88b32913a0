import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useBox } from "../use-box.js";

const ROW = 30;
/** Browsers limit an element's height in pixels, so a longer list is scaled down to this and scrolls faster. */
const MAX_HEIGHT = 8_000_000;

interface Props {
  label: string;
  count: number;
  current: number;
  onPick(index: number): void;
  row(index: number): ComponentChildren;
}

/** A virtualised list, which renders only the visible rows. It scrolls to keep the current row visible. */
export function LongList({ label, count, current, onPick, row }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const [scrolled, setScrolled] = useState(0);
  const visible = Math.min(count, Math.max(1, useBox(box).height / ROW));
  const height = Math.min(count * ROW, MAX_HEIGHT);
  const pixelsPerRow = count > visible ? (height - visible * ROW) / (count - visible) : ROW;
  const top = Math.min(scrolled / pixelsPerRow, count - visible);

  const centre = () => {
    if (!box.current) return;
    box.current.scrollTop = Math.round(current + 0.5 - visible / 2) * pixelsPerRow;
    setScrolled(box.current.scrollTop);
  };
  // Only a new current row or size moves the list, so that it can be scrolled freely.
  useLayoutEffect(centre, [visible]);
  useLayoutEffect(() => {
    if (current < top || current + 1 > top + visible) centre();
  }, [current, count]);

  const first = Math.floor(top);
  const indexes = Array.from(
    { length: Math.min(Math.ceil(visible) + 1, count - first) },
    (_, offset) => first + offset,
  );
  return (
    <div
      class="long-list"
      ref={box}
      style={{ "--whole": `${height}px` }}
      onScroll={(event) => setScrolled(event.currentTarget.scrollTop)}
    >
      <ol aria-label={label} style={{ height: `${height}px` }}>
        {indexes.map((index) => (
          <li key={index} style={{ top: `${scrolled + (index - top) * ROW}px`, height: `${ROW}px` }}>
            <button
              type="button"
              aria-current={index === current || undefined}
              tabIndex={index === (indexes.includes(current) ? current : first) ? 0 : -1}
              onClick={() => onPick(index)}
            >
              {row(index)}
            </button>
          </li>
        ))}
      </ol>
    </div>
  );
}
