import { useEffect } from "preact/hooks";
import { grouped } from "../../lib/text/wording.js";

interface Props {
  page: { offset: number; total: number };
  size: number;
  onTurn(offset: number): void;
}

/** Turns the pages of a list that the service holds. */
export function Pager({ page: { offset, total }, size, onTurn }: Props) {
  useEffect(() => {
    if (offset > 0 && offset >= total) onTurn(0);
  }, [offset, total]);
  if (offset === 0 && total <= size) return null;
  // A button that is disabled outright would drop the focus.
  const turn = (name: string, to: number, isPossible: boolean) => (
    <button type="button" aria-disabled={!isPossible} onClick={() => isPossible && onTurn(to)}>
      {name}
    </button>
  );
  return (
    <div class="pager">
      {turn("Previous", Math.max(offset - size, 0), offset > 0)}
      <span aria-live="polite">
        {grouped(offset + 1)}–{grouped(Math.min(offset + size, total))} of {grouped(total)}
      </span>
      {turn("Next", offset + size, offset + size < total)}
    </div>
  );
}
