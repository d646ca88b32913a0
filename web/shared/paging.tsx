import { useEffect, useState } from "preact/hooks";
import { grouped } from "../../lib/text/wording.js";
import { go, useAddress, wholeNumber } from "./address.js";

interface Props {
  page: { offset: number; total: number };
  size: number;
  onTurn(offset: number): void;
}

export function Pager({ page: { offset, total }, size, onTurn }: Props) {
  useEffect(() => {
    if (offset > 0 && offset >= total) onTurn(0);
  }, [offset, total]);
  if (offset === 0 && total <= size) return null;
  // The buttons use `aria-disabled`, since a `disabled` button would lose the focus.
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

function usePrinting(): boolean {
  const [isPrinting, setPrinting] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    addEventListener("beforeprint", () => setPrinting(true), listening);
    addEventListener("afterprint", () => setPrinting(false), listening);
    return () => listening.abort();
  }, []);
  return isPrinting;
}

/**
 * Where a list's page starts. The address holds the page's number, from 1, as the parameter `name`. Turning a page adds
 * no history entry, so that Back still closes a dialog that the list is in.
 */
export function useOffset(size: number, name = "page"): [offset: number, turn: (offset: number) => void] {
  const page = Math.max(wholeNumber(useAddress()[name], 1), 1);
  const turn = (offset: number) => go({ [name]: offset > 0 ? String(Math.ceil(offset / size) + 1) : "" }, "replace");
  return [(page - 1) * size, turn];
}

/** One page of a long list and its pager, or the whole list when printing. Lists that show together need a `name` each. */
export function usePage<Item>(items: readonly Item[], size: number, name?: string) {
  const [offset, turn] = useOffset(size, name);
  const isPrinting = usePrinting();
  const last = isPrinting ? 0 : Math.max(Math.ceil(items.length / size) - 1, 0);
  const page = Math.min(offset / size, last);
  const shown = isPrinting ? items : items.slice(page * size, (page + 1) * size);
  const pager = last > 0 && <Pager page={{ offset: page * size, total: items.length }} size={size} onTurn={turn} />;
  return { shown, pager };
}
