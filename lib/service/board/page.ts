// The rows of the board that one request asks for.
import pMap from "p-map";
import type { Config } from "../../challenge/config/config.js";
import type { Row, Standings } from "../../challenge/marking/standings.js";
import type { Store } from "../store/ports.js";
import { findRecord, ROWS_PER_PAGE, rankingAt, readPages, type Snapshot, withPointer } from "./snapshot.js";

/** Each row that a search matches costs one request to the store. */
export const MAX_MATCHES_A_PAGE = 50;

export type Names = Pick<Row, "entrant" | "name">;

export interface PageRequest {
  challenge: string;
  config: Config;
  /** The board counts only what was received before this time. */
  before: number;
  offset: number;
  limit: number;
  /** Takes the page that holds this entrant, if there is one, in place of that at `offset`. */
  around?: string;
  /** Chooses the rows to page through, and their order. */
  search?<Found extends Names>(rows: readonly Found[]): readonly Found[];
}

export type Page = Standings & { total: number; offset: number; asOf?: string };

async function selectRows(store: Store, snapshot: Snapshot, { before, offset, limit, around, search }: PageRequest) {
  const ranking = rankingAt(snapshot, before);
  const pageOf = (position: number) => ranking.firstRowPage + Math.floor(position / ROWS_PER_PAGE);
  const rowsFrom = async (start: number, count: number): Promise<Row[]> => {
    const end = Math.min(start + count, ranking.total);
    if (start >= end) return [];
    const rows = await readPages<Row>(store, snapshot, pageOf(start), pageOf(end - 1));
    return rows.slice(start % ROWS_PER_PAGE).slice(0, count);
  };
  if (search) {
    const names = await readPages<[string, string?]>(store, snapshot, ranking.namesPage);
    const found = search(names.map(([entrant, name = entrant], position) => ({ entrant, name, position })));
    const wanted = found.slice(offset, offset + Math.min(limit, MAX_MATCHES_A_PAGE));
    const rows = await pMap(wanted, ({ position }) => rowsFrom(position, 1), { concurrency: 16 });
    return { total: found.length, offset, rows: rows.flat() };
  }
  const record = around === undefined ? undefined : await findRecord(store, snapshot, around);
  const position = record?.positions[snapshot.rankings.indexOf(ranking)] ?? -1;
  const start = position < 0 ? offset : position - (position % limit);
  return { total: ranking.total, offset: start, rows: await rowsFrom(start, limit) };
}

export function readPage(store: Store, request: PageRequest): Promise<Page> {
  const { challenge, config, before, offset, search } = request;
  return withPointer(store, challenge, async (pointer) => {
    const { snapshot, pending = 0 } = pointer ?? {};
    if (!snapshot) return { format: 1, title: config.title, levels: [], pending, total: 0, offset, rows: [] };
    const { unrankedPage } = rankingAt(snapshot, before);
    const [rows, unranked] = await Promise.all([
      selectRows(store, snapshot, request),
      unrankedPage === undefined
        ? undefined
        : readPages<Required<Standings>["unranked"][number]>(store, snapshot, unrankedPage),
    ]);
    const asOf = new Date(snapshot.asOf).toISOString();
    return {
      ...snapshot.heading,
      asOf,
      pending,
      ...rows,
      unranked: unranked && search ? [...search(unranked)] : unranked,
    };
  });
}
