import type { Activity } from "../../../lib/api/routes/admin/schemas.js";
import { grouped } from "../../../lib/text/wording.js";
import { ErrorView, Loading } from "../../online/error-view.js";
import { useLoaded } from "../../online/use-loaded.js";
import { type Address, go, useAddress } from "../../shared/address.js";
import { Card, Facts } from "../../shared/frame.js";
import { Pager, useOffset } from "../../shared/paging.js";
import { SearchField, useTypedSearch } from "../../shared/search-field.js";
import type { ConsoleContext } from "../data/context.js";
import { write } from "../data/write.js";
import { useLoginSearch } from "../entrants/login-search.js";
import { EntryList } from "../parts/entry-list.js";
import { useAction } from "../parts/use-action.js";
import { ConfirmButton, LevelFilter } from "../parts/widgets.js";

const PAGE_SIZE = 25;
const STATES = { "": "All", failed: "Failed", pending: "Pending", skipped: "Skipped" };

/** Each poll lists the whole challenge, so polling slows down for a large challenge and for a page left open. */
const pauseAfter = (polls: number, tookMs: number): number =>
  Math.max(polls < 30 ? 2000 : 15_000, Math.min(10 * tookMs, 120_000));

export function ActivityTab({ context }: { context: ConsoleContext }) {
  const { state = "", level = "", q: search = "" } = useAddress();
  const [offset, turn] = useOffset(PAGE_SIZE);
  const login = useLoginSearch(context);
  const query = { state, level, ...(login ? { entrant: login.entrant } : { search }), offset: String(offset) };
  const filter = (change: Address) => go({ ...change, page: undefined }, "replace");
  const [typed, setTyped] = useTypedSearch(search, (q) => filter({ q }));
  const given = Object.fromEntries(Object.entries(query).filter(([, value]) => value));
  const { value: page, error } = useLoaded(
    () => context.challenge.under("activity").get<Activity>({ ...given, limit: String(PAGE_SIZE) }),
    [JSON.stringify(query), context.version],
    pauseAfter,
  );
  const rescoring = useAction();
  const rescore = async () => {
    await write(context.challenge.under("rescore"), "POST");
    context.done("Every entry is being scored again.");
  };
  if (!page) return <Loading error={error} />;

  const { scored, pending, failed, skipped } = page.counts;
  const totals = { Entrants: page.entrants, Scored: scored, Pending: pending, Failed: failed, Skipped: skipped };
  const isEmpty = scored + pending + failed + skipped === 0;
  return (
    <>
      <div class="totals">
        <Facts facts={Object.fromEntries(Object.entries(totals).map(([name, count]) => [name, grouped(count)]))} />
      </div>
      <Card>
        <ErrorView error={rescoring.error ?? error} />
        {isEmpty ? (
          <p class="empty">
            No entries yet. Open sign-up under Rules, issue links under Entrants, or upload entries under Files.
          </p>
        ) : (
          <div class="actions">
            <SearchField label="Search names and files" value={typed} onInput={setTyped} />
            <LevelFilter context={context} value={query.level} onPick={(level) => filter({ level })} />
            <span class="actions grow">
              {Object.entries(STATES).map(([state, words]) => (
                <button
                  key={state}
                  type="button"
                  aria-pressed={state === query.state}
                  onClick={() => filter({ state })}
                >
                  {words}
                </button>
              ))}
            </span>
            {context.mayWrite && (
              <ConfirmButton
                label="Rescore"
                question="Score every entry again?"
                onConfirm={() => rescoring.run(rescore)}
              />
            )}
          </div>
        )}
        {login?.note}
        {!isEmpty && page.total === 0 && <p class="empty">No entry fits.</p>}
        <EntryList context={context} page={page} showsNames />
        <Pager page={page} size={PAGE_SIZE} onTurn={turn} />
      </Card>
    </>
  );
}
