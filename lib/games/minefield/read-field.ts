import { type Tile, tileText } from "../../engine/picture.js";
import { isWeakSeed } from "../../engine/random.js";
import { readFields } from "../../formats/json/fields.js";
import { decimalTextOf, readInteger, readItems } from "../../formats/json/readers.js";
import type { JsonValue } from "../../formats/json/value.js";
import { zeroed } from "../../text/pool.js";
import { counted } from "../../text/wording.js";
import { holdsTiles } from "../holds-tiles.js";
import { type Field, squareOf } from "./field.js";
import { drawMines } from "./mines.js";

export const UNSEEDED =
  'The mines are drawn without a "Seed", so anyone can work out where they are. Add a secret one.';

export const MIN_SIZE = 4;
export const MAX_SIZE = 99;
export const DEFAULT_MIN_MOVES = 10;
export const MIN_MOVES_LIMIT = 10_000;

export const fewestMines = (size: number): number => Math.floor(size ** 2 / 9) + 1;
export const mostMines = (size: number): number => Math.floor(size ** 2 / 3);

function readPosition(value: JsonValue, size: number | undefined): Tile | undefined {
  const fields = readFields(value, ["XCoordinate", "YCoordinate"]);
  const x = readInteger(fields?.required("XCoordinate"));
  const y = readInteger(fields?.required("YCoordinate"));
  if (x === undefined || y === undefined || size === undefined) return undefined;
  if (x >= 0 && y >= 0 && x < size && y < size) return { x, y };
  const range = `coordinates run from 0 to ${size - 1}`;
  return value.error("off-board", `${value.subject} is ${tileText({ x, y })}, which is off the board: ${range}.`);
}

function readMineCount(value: JsonValue | undefined, size: number | undefined): number | undefined {
  const count = readInteger(value);
  if (count === undefined || size === undefined) return undefined;
  const least = fewestMines(size);
  const most = mostMines(size);
  if (count >= least && count <= most) return count;
  return value?.mustBe(`from ${least} to ${most} on a board of size ${size}`, "out-of-range");
}

function readSeed(value: JsonValue | undefined): string | undefined {
  if (!value) return "";
  return value.kind === "string" ? value.text : (decimalTextOf(value) ?? value.mustBe("text or a whole number"));
}

function readMines(list: JsonValue, size: number, { start, end, mineCount }: Partial<Field>): Uint8Array {
  const mined = zeroed(Uint8Array, size * size);
  let listed = 0;
  for (const item of readItems(list)) {
    listed++;
    const mine = readPosition(item, size);
    if (!mine) continue;
    const square = squareOf(size, mine);
    const where = () => `${item.subject} is ${tileText(mine)}`;
    if (mined[square])
      item.error("repeated-mine", `${where()}, which is listed already. Each mine needs its own tile.`);
    if (start && square === squareOf(size, start)) item.error("mine-on-start", `${where()}, the start. Move it.`);
    if (end && square === squareOf(size, end)) item.error("mine-on-exit", `${where()}, the end. Move it.`);
    mined[square] = 1;
  }
  if (list.kind === "list" && mineCount !== undefined && listed !== mineCount) {
    list.error("mine-count", `Mines lists ${counted(listed, "tile")}, but MineCount is ${mineCount}. Make them agree.`);
  }
  return mined;
}

export function readField(settings: JsonValue): Field | undefined {
  const fields = readFields(settings, [
    "Size",
    "MineCount",
    "StartPosition",
    "EndPosition",
    "Mines",
    "Seed",
    "MinMoves",
  ]);
  if (!fields) return undefined;
  const size = readInteger(fields.required("Size"), MIN_SIZE, MAX_SIZE);
  const mineCount = readMineCount(fields.required("MineCount"), size);
  const startValue = fields.defaulted("StartPosition");
  const endValue = fields.defaulted("EndPosition");
  const start = startValue ? readPosition(startValue, size) : { x: 0, y: 0 };
  const end = endValue ? readPosition(endValue, size) : size ? { x: size - 1, y: size - 1 } : undefined;
  if (start && start.x === end?.x && start.y === end.y) {
    (endValue ?? startValue)?.error(
      "start-on-exit",
      `The start and the end are both ${tileText(start)}. Move one of them.`,
    );
  }
  const list = fields.defaulted("Mines");
  const seed = readSeed(list ? fields.optional("Seed") : fields.defaulted("Seed"));
  const minMoves = readInteger(fields.defaulted("MinMoves"), 1, MIN_MOVES_LIMIT) ?? DEFAULT_MIN_MOVES;
  for (const { value } of fields.ignored.filter((member) => holdsTiles(member.value))) {
    const remedy = 'Name it StartPosition, EndPosition or Mines, or start its name with "x-" if it is only a note.';
    value.error("unknown-field", `${value.subject} is not understood, and may hold tiles. ${remedy}`);
  }
  const fixed = list && size ? readMines(list, size, { start, end, mineCount }) : undefined;
  if (!size || !mineCount || !start || !end || seed === undefined || settings.file.problems.failed) return undefined;
  const unseeded = !fixed && seed === "";
  if (unseeded) settings.warn("no-seed", UNSEEDED);
  const mined = fixed ?? drawMines({ size, start, end, mineCount }, seed);
  return {
    size,
    start,
    end,
    mineCount,
    mined,
    minMoves,
    unseeded,
    hasSeed: seed !== "",
    hasWeakSeed: !fixed && !unseeded && isWeakSeed(seed),
  };
}
