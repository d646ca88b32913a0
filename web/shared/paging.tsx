import { useEffect, useState } from "preact/hooks";
import { grouped } from "../../lib/text/wording.js";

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

/** One page of a long list, and the buttons that turn it. On paper it is the whole list. `kept` is for a page that is kept elsewhere. */
export function usePage<Item>(items: readonly Item[], size = 50, kept?: [page: number, turn: (page: number) => void]) {
  const own = useState(0);
  const [wanted, setPage] = kept ?? own;
  const isPrinting = usePrinting();
  const last = isPrinting ? 0 : Math.max(Math.ceil(items.length / size) - 1, 0);
  const page = Math.min(wanted, last);
  const shown = isPrinting ? items : items.slice(page * size, (page + 1) * size);
  const pager = last > 0 && (
    <div class="pager">
      <button type="button" disabled={page === 0} onClick={() => setPage(page - 1)}>
        Previous
      </button>
      <span aria-live="polite">
        {grouped(page * size + 1)}–{grouped(page * size + shown.length)} of {grouped(items.length)}
      </span>
      <button type="button" disabled={page === last} onClick={() => setPage(page + 1)}>
        Next
      </button>
    </div>
  );
  return { shown, first: page * size, pager, toStart: () => setPage(0) };
}
