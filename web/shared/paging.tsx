import { useState } from "preact/hooks";
import { grouped } from "../../lib/text/wording.js";

/** One page of a long list, and the buttons that turn it. */
export function usePage<Item>(items: readonly Item[], size = 50) {
  const [wanted, setPage] = useState(0);
  const last = Math.max(Math.ceil(items.length / size) - 1, 0);
  const page = Math.min(wanted, last);
  const shown = items.slice(page * size, (page + 1) * size);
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
  return { shown, pager, toStart: () => setPage(0) };
}
