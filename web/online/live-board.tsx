import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Board } from "../../lib/challenge/exports/audience.js";
import { everyRow } from "../../lib/challenge/marking/rows.js";
import type { Row } from "../../lib/challenge/marking/standings.js";
import { counted } from "../../lib/text/wording.js";
import { type Address, go, useAddress } from "../shared/address.js";
import { Card } from "../shared/frame.js";
import { Pager, useOffset } from "../shared/paging.js";
import { SearchField, useTypedSearch } from "../shared/search-field.js";
import { BoardTable } from "./board-table.js";
import type { Client } from "./client.js";
import { ErrorView, Loading } from "./error-view.js";
import { localTime, withLocalTimes } from "./local-time.js";
import { backOff, useLoaded } from "./use-loaded.js";

const PAGE_SIZE = 25;

export type BoardPage = Board & { total: number; offset: number; asOf?: string };

interface Props {
  challenge: Client;
  /** The entrant who is looking. */
  self?: string;
  /** When a freeze ends. */
  revealAt?: string;
  /** Set if the search is for a login: whose it is, and a note that says so. */
  login?: { entrant: string; note: ComponentChildren };
  onEntrant?(row: Row): void;
}

/** Fetches only the page that is on the screen. */
export function LiveBoard({ challenge, self, revealAt, login, onEntrant }: Props) {
  const { q: search, around } = useAddress();
  const [offset, turnTo] = useOffset(PAGE_SIZE);
  const query: Record<string, string> =
    around && self
      ? { around: self }
      : { ...(search && { search: login?.entrant ?? search }), ...(offset > 0 && { offset: String(offset) }) };
  const seek = (to: Address) => go({ q: undefined, around: undefined, page: undefined, ...to }, "replace");
  const [typed, setTyped] = useTypedSearch(search ?? "", (q) => seek({ q }));
  const { value, error } = useLoaded(
    async () => ({
      query,
      board: await challenge.under("standings").get<BoardPage>({ ...query, limit: String(PAGE_SIZE) }),
    }),
    [JSON.stringify(query)],
    backOff(1000, 30_000),
  );
  const board = value?.board;
  const isAroundSelf = value?.query.around !== undefined;
  const [presses, setPresses] = useState(0);
  // "Find me" goes to the row once its page has come, and later polls leave the scrolling alone.
  const table = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (isAroundSelf) table.current?.querySelector(".self > *")?.scrollIntoView({ block: "center" });
  }, [isAroundSelf, presses]);
  if (!board)
    return (
      <Card>
        <Loading error={error} />
      </Card>
    );

  const isLastPage = board.offset + PAGE_SIZE >= board.total;
  const rows = isLastPage ? everyRow(board) : board.rows;
  const findSelf = () => {
    setPresses(presses + 1);
    setTyped("");
    seek({ around: "me" });
  };
  const turn = (to: number) => {
    seek({ q: search });
    turnTo(to);
  };
  return (
    <Card>
      <ErrorView error={error} />
      {board.frozenAt && (
        <p class="notice">
          The board is frozen as of {localTime(board.frozenAt)}. Later entries count, and are shown{" "}
          {revealAt ? `from ${localTime(revealAt)}` : "when the organiser lifts the freeze"}.
        </p>
      )}
      {board.pending ? (
        <p class="notice">{counted(board.pending, "entry is", "entries are")} still being scored.</p>
      ) : null}
      <div class="actions">
        <SearchField label="Search entrants" value={typed} onInput={setTyped} />
        {self !== undefined && (board.total > 1 || search) && (
          <button type="button" onClick={findSelf}>
            Find me
          </button>
        )}
      </div>
      {login?.note}
      {isAroundSelf && !rows.some(({ entrant }) => entrant === self) && <p role="status">You are not on the board.</p>}
      {rows.length > 0 ? (
        <div ref={table}>
          <BoardTable levels={board.levels} rows={rows} self={self} onEntrant={onEntrant} />
        </div>
      ) : (
        <p class="empty">{search ? "No entrant fits that search." : "Nobody is on the board yet."}</p>
      )}
      <Pager page={board} size={PAGE_SIZE} onTurn={turn} />
      {board.asOf && (
        <p class="muted">Standings as of {withLocalTimes(board.asOf)}. A new entry can take a moment to appear.</p>
      )}
    </Card>
  );
}
