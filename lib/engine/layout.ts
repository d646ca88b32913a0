// Writes out a board exactly, for a level's task.
import { groupBy } from "../text/collections.js";
import { bullets, codeBlock, inlineCode, literal, paragraphs } from "../text/markdown.js";
import { listed } from "../text/wording.js";
import { type Grid, type Tile, tileText } from "./picture.js";

/** The longest side of a board that is drawn. A larger drawing is too hard to count tiles on. */
const MAX_DRAWN_SIDE = 40;
/** Pieces of one kind are listed as well as drawn, unless there are more than this many. */
const MAX_ALSO_LISTED = 12;
const EMPTY = ".";
const SHARED = "&";

type Board = Pick<Grid, "width" | "height" | "yUp">;

export interface Piece extends Tile {
  name: string;
  symbol: string;
  /** Tells apart pieces of one name, such as keys. */
  id?: string;
}

/** Lists where pieces are. Three or more side by side become a range, since a large board may have thousands of walls. */
function placesOf(pieces: readonly Piece[]): string {
  const ranges: Piece[][] = [];
  for (const piece of pieces) {
    const range = ranges.at(-1);
    const last = range?.at(-1);
    if (last?.y === piece.y && last.x === piece.x - 1 && (last.id ?? piece.id) === undefined) range?.push(piece);
    else ranges.push([piece]);
  }
  const placeOf = (piece: Piece) =>
    piece.id === undefined ? tileText(piece) : `${literal(JSON.stringify(piece.id))} at ${tileText(piece)}`;
  return ranges
    .map((range) => range.map(placeOf))
    .map((places) => (places.length < 3 ? places.join(", ") : `every tile from ${places[0]} to ${places.at(-1)}`))
    .join(", ");
}

function drawingOf({ width, height, yUp }: Board, symbolAt: (tile: Tile) => string): string {
  const xs = Array.from({ length: width }, (_, x) => x);
  const ys = Array.from({ length: height }, (_, y) => (yUp ? height - 1 - y : y));
  const line = (label: string, cellAt: (x: number) => string) =>
    [label.padEnd(height > 10 ? 4 : 3), ...xs.map((x) => cellAt(x).padStart(width > 10 ? 2 : 1))].join(" ");
  return codeBlock([line("x=", String), ...ys.map((y) => line(`y=${y}`, (x) => symbolAt({ x, y })))]);
}

/** A drawing with its legend, and lists of what it cannot show. A large board has only lists, in the order given. */
export function boardLayout(board: Board, pieces: readonly Piece[]): string {
  const kinds = [...groupBy(pieces, ({ name }) => name)];
  if (Math.max(board.width, board.height) > MAX_DRAWN_SIDE) {
    const lists = kinds.map(([name, own]) => `${literal(name)}: ${placesOf(own)}`);
    return paragraphs("Every tile is empty, except for these:", bullets(lists));
  }
  const byTile = groupBy(pieces, tileText);
  const isShared = (piece: Piece) => byTile.get(tileText(piece))?.length !== 1;
  const symbolAt = (tile: Tile) => {
    const [piece] = byTile.get(tileText(tile)) ?? [];
    if (!piece) return EMPTY;
    return isShared(piece) ? SHARED : piece.symbol;
  };
  const meanings = [
    ...kinds.flatMap(([name, own]) =>
      [...new Set(own.map(({ symbol }) => symbol))].map((symbol) => ({ symbol, name })),
    ),
    { symbol: EMPTY, name: "empty" },
    ...(pieces.some(isShared) ? [{ symbol: SHARED, name: "several pieces on one tile" }] : []),
  ];
  const bySymbol = groupBy(meanings, ({ symbol }) => symbol);
  const isClear = (piece: Piece) =>
    piece.id === undefined && !isShared(piece) && bySymbol.get(piece.symbol)?.length === 1;
  const lists = kinds.map(([name, own]) => {
    // Sorting gives a board one text, in whatever order its settings list the pieces.
    own.sort((a, b) => a.y - b.y || a.x - b.x);
    const needed = own.length > MAX_ALSO_LISTED ? own.filter((piece) => !isClear(piece)) : own;
    if (needed.length === 0) return `${literal(name)}: as drawn`;
    return `${literal(name)}: ${needed.length < own.length ? "as drawn, and " : ""}${placesOf(needed)}`;
  });
  const legend = meanings.map(({ symbol, name }) => `${inlineCode(symbol)} ${literal(name)}`);
  return paragraphs(
    drawingOf(board, symbolAt),
    `The symbols are ${listed(legend, "and")}. The pieces are at:`,
    bullets(lists),
  );
}
