// Reads moves files for a game that has a notation of its own.

import { MAX_DECORATED, quotedAsJson } from "../../formats/decoration.js";
import { firstCharacter, parseJson, startsLikeJson } from "../../formats/json/parser.js";
import type { JsonValue } from "../../formats/json/value.js";
import { MAX_RUNS, MIB } from "../../text/limits.js";
import { Problems } from "../../text/problems.js";
import { linesOf, TextFile } from "../../text/text-file.js";
import { quote } from "../../text/wording.js";
import type { Moves } from "../game.js";
import { scriptedMoves, TOO_MANY_RUNS } from "./codes.js";
import { LineReader, type Parse, type ReadLine } from "./notation.js";
import { movesIn, runsIn } from "./objects.js";
import { NO_NAMES } from "./vocabulary.js";

class Reader {
  readonly #list: string[] = [];
  readonly #offsets: number[] = [];
  readonly #runEnds: number[] = [];
  readonly #known = new Map<string, ReadLine>();

  constructor(
    readonly file: TextFile,
    private readonly lines: LineReader,
    private readonly advice: string,
  ) {}

  get moves(): Moves<string> {
    return scriptedMoves(this.#list, this.#offsets, this.#runEnds);
  }

  /** Reads the file as plain text, which is one run. */
  plain(): this {
    const { problems, text } = this.file;
    this.#add(text, (offset) => offset);
    this.#runEnds.push(this.#list.length);
    if (this.#list.length === 0 && !problems.failed)
      problems.error("no-moves", `The file holds no moves.${this.advice}`);
    return this;
  }

  json(): this {
    for (const run of runsIn(parseJson(this.file))) {
      for (const move of movesIn(run, NO_NAMES)) this.#addItem(move);
      if (this.#runEnds.push(this.#list.length) <= MAX_RUNS) continue;
      this.file.problems.error("too-large", TOO_MANY_RUNS);
      break;
    }
    return this;
  }

  #addItem(move: JsonValue): void {
    if (move.kind === "string" || move.kind === "number") this.#add(move.text, () => move.offset);
    else move.mustBe("a move in double quotes", "unknown-move");
  }

  #add(text: string, placeOf: (offset: number) => number): void {
    for (const line of linesOf(text)) {
      const read = this.#read(line.text);
      if (!read) return;
      for (const { text: name, offset } of read.moves) {
        this.#list.push(name);
        this.#offsets.push(placeOf(line.offset + offset));
      }
      const { unread } = read;
      if (!unread) continue;
      const message = `${quote(unread.text)} is not a move.${this.advice}`;
      this.file.error(placeOf(line.offset + unread.offset), "unknown-move", message);
    }
  }

  /** Gives undefined once there is no point in reading on. */
  #read(line: string): ReadLine | undefined {
    const { problems } = this.file;
    if (problems.full) return undefined;
    const read = this.#known.get(line) ?? this.lines.read(line);
    if (this.lines.isSpent) {
      if (!problems.failed) problems.error("too-large", "The file takes too long to read. Write one move a line.");
      return undefined;
    }
    this.#known.set(line, read);
    return read;
  }
}

/** Blanks the brackets around a whole list of moves, which may span lines. */
const unbracketed = (text: string): string => text.replace(/^(\s*)\[(.*)](?=\s*$)/s, "$1 $2 ");

/**
 * Reads plain text as one run, and JSON as a list of moves or of runs. `advice` follows the message about a bad move.
 *
 * Text that cannot be read makes the file invalid wherever it stands, even after the win. An invalid file uses no
 * attempt, so if its validity depended on the play, entrants could try out moves on a hidden level for free.
 */
export function readParsedMoves(
  text: string,
  parse: Parse,
  advice: string,
): { moves?: Moves<string>; problems: Problems } {
  const lines = new LineReader(parse);
  const readerOf = (form: string) => new Reader(new TextFile(form, new Problems("moves")), lines, advice);
  const outcome = ({ moves, file: { problems } }: Reader) => ({ moves: problems.failed ? undefined : moves, problems });
  const asWritten = readerOf(text);
  if (text.length > MAX_DECORATED) {
    asWritten.file.problems.error(
      "too-large",
      `The moves file is larger than the limit of ${MAX_DECORATED / MIB} MiB.`,
    );
    return outcome(asWritten);
  }
  const isJson = startsLikeJson(text) && parseJson(readerOf(text).file) !== undefined;
  // A notation may look like JSON, as `[1, 2]` does.
  if (isJson && (/["\n]/.test(text.trim()) || !/\d/.test(text) || !parse(text.trim())))
    return outcome(asWritten.json());
  const quoted = quotedAsJson(text);
  const inner = unbracketed(text);
  if (quoted !== undefined) {
    const list = outcome(readerOf(quoted).json());
    // Text that opens a list of quoted moves must close it, so that a file that was cut off is not played.
    return list.moves || firstCharacter(text) !== "(" ? list : outcome(asWritten.plain());
  }
  if (/^\s*\[\s*\(/.test(text) && inner !== text) return outcome(readerOf(inner).plain());
  const plain = outcome(asWritten.plain());
  return plain.moves || inner === text ? plain : outcome(readerOf(inner).plain());
}
