// One page of a challenge's board.
import type { Config } from "../../challenge/config/config.js";
import { type Row, rank, type Standings, standingsOf } from "../../challenge/marking/standings.js";
import { receivedBefore } from "../../challenge/marking/tally.js";
import { MIB } from "../../text/limits.js";
import { Damaged, readDerived } from "../store/derived.js";
import { ledgerOf, reportsOf } from "../store/keys.js";
import { EMPTY_LEDGER, parseLedger } from "../store/ledger.js";
import type { Store } from "../store/ports.js";
import { type Changes, changesOf, type Placing } from "./index-format.js";
import { IndexReader } from "./index-reader.js";

/** A larger one has an index, unless that is lost or the first release wrote it. */
const MAX_LEDGER_BYTES = 64 * MIB;

export interface PageRequest {
  challenge: string;
  config: Config;
  /** The board counts only what was received before this time. */
  before: number;
  offset: number;
  limit: number;
}

export type Page = Standings & { total: number };

async function fromLedger(store: Store, { challenge, config, before, offset, limit }: PageRequest): Promise<Page> {
  const body = await store.get(ledgerOf(challenge), { start: 0, end: MAX_LEDGER_BYTES });
  const isNew = !body && !(await store.head(`${reportsOf(challenge)}standings.json`));
  // A first count may have come and gone between those two looks, which a second try shows.
  const ledger = isNew ? EMPTY_LEDGER : body && parseLedger(body.bytes);
  if (!ledger) throw new Damaged(`The ledger of ${challenge} is missing or damaged.`);
  const tally = receivedBefore(ledger.tally, before);
  const standings = standingsOf(rank(tally, config), tally, config, ledger.pending ?? 0);
  return { ...standings, total: standings.rows.length, rows: standings.rows.slice(offset, offset + limit) };
}

async function fromIndex(
  store: Store,
  { index, entrants }: Changes,
  { before, offset, limit }: PageRequest,
): Promise<Page> {
  const number = index.boards.findIndex((board) => (board.before ?? Infinity) === before);
  const board = index.boards[number];
  if (!board) throw new Damaged("The index was made under another freeze.");
  const reader = new IndexReader(store, index);
  const moves = entrants.flatMap((changed) => changed.moves[number] ?? []).sort(reader.byPosition);
  const gone = moves.flatMap(({ was }) => (was < 0 ? [] : was)).sort((a, b) => a - b);
  const keptBefore = (position: number) => position - (gone.findLastIndex((was) => was < position) + 1);
  const positions = moves.map(({ at }, order) => keptBefore(at) + order);
  /** How many of the moved rows, and of the index's, stand before a position of today's board. */
  const cutAt = (position: number) => {
    const moved = positions.findLastIndex((each) => each < position) + 1;
    return { moved, indexed: gone.reduce((at, was) => (was <= at ? at + 1 : at), position - moved) };
  };
  const [from, to] = [cutAt(offset), cutAt(offset + limit)];
  const [indexed, unranked] = await Promise.all([
    reader.placings(board, from.indexed, to.indexed),
    board.unranked === undefined ? undefined : reader.piece<NonNullable<Standings["unranked"]>[number]>(board.unranked),
  ]);
  const kept = indexed
    .filter((_, at) => !gone.includes(from.indexed + at))
    .map((each) => ({ ...each, ahead: each.row.rank - 1 }));
  const rowOf = (placing: Placing & { ahead: number }): Row => {
    const movedAhead = moves.findLastIndex((move) => reader.byRank(move, placing) < 0) + 1;
    return { ...placing.row, rank: keptBefore(placing.ahead) + movedAhead + 1 };
  };
  const { format, title, levels } = index.heading;
  return {
    ...{ format, title, pending: index.pending, levels },
    rows: [...kept, ...moves.slice(from.moved, to.moved)].sort(reader.byPosition).map(rowOf),
    ...(unranked && { unranked }),
    total: board.total - gone.length + moves.length,
  };
}

async function readOnce(store: Store, request: PageRequest): Promise<Page> {
  const changes = await readDerived<Changes>(store, changesOf(request.challenge));
  return changes ? fromIndex(store, changes, request) : fromLedger(store, request);
}

/** It tries twice before it throws `Damaged`, since an index may be replaced while it is being read. */
export const readPage = (store: Store, request: PageRequest): Promise<Page> =>
  readOnce(store, request).catch((error) =>
    error instanceof Damaged ? readOnce(store, request) : Promise.reject(error),
  );
