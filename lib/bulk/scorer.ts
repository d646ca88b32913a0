import { nameKey } from "../challenge/folder/names.js";
import { stemOf } from "../challenge/folder/paths.js";
import type { Game } from "../engine/game.js";
import type { Judge } from "../engine/judge.js";
import { PluginError } from "../engine/plugins/calls.js";
import type { Report } from "../engine/report/report.js";
import { didYouMean, quote } from "../text/wording.js";
import { extractMoves } from "./extract.js";
import { Judges } from "./judges.js";
import { asBuffer, type Block, type Line, linesOf } from "./lines.js";
import { fieldNamed, LineError, otherFields, type Pair, readPair } from "./pair.js";
import { type Counted, Counter } from "./summary.js";

export interface PairOptions {
  analyse?: boolean;
  extract?: boolean;
  groupBy?: string;
  /** The settings that a line's `level` may name. */
  levels?: ReadonlyMap<string, Uint8Array>;
}

/** The output for a block. */
export interface Answers {
  bytes: Uint8Array<ArrayBuffer>;
  counted: Counted;
}

const ONLY_GROUP = "all";

export const errorLine = ({ number }: Line, error: string): string => `${JSON.stringify({ line: number, error })}\n`;

/** A plug-in that failed while it read the settings. */
class LevelFailure extends Error {}

/** Turns lines of pairs into lines of reports. An answer depends only on its own line and the options. */
export class PairScorer {
  readonly #judges: Judges;
  readonly #levelNames: Map<string, string>;

  constructor(
    games: readonly Game[],
    private readonly options: PairOptions,
  ) {
    this.#judges = new Judges(games, options.analyse);
    this.#levelNames = new Map(Array.from(options.levels?.keys() ?? [], (name) => [nameKey(name), name]));
  }

  answerAll(block: Block): Answers {
    const counter = new Counter();
    let text = "";
    for (const line of linesOf(block)) text += this.answer(line, counter);
    const bytes = Buffer.allocUnsafeSlow(Buffer.byteLength(text));
    bytes.write(text);
    return { bytes, counted: counter.counted };
  }

  answer(line: Line, counter: Counter): string {
    try {
      const pair = readPair(line.bytes);
      const judge = this.#judgeOf(pair);
      const failure = judge.loaded.problems.find(({ code }) => code === "plugin-fault");
      if (failure) throw new LevelFailure(failure.message);
      const isProse = this.options.extract && pair.moves.isString;
      const report = isProse ? this.#scoreProse(judge, pair.moves.text, counter) : this.#score(judge, pair.moves.file);
      counter.count(this.#groupOf(pair, report), report);
      return `{${otherFields(pair)}"report":${JSON.stringify(report)}}\n`;
    } catch (error) {
      if (error instanceof LineError) counter.faults.unreadable++;
      else if (error instanceof PluginError || error instanceof LevelFailure) counter.faults.pluginFailures++;
      else throw error;
      counter.firstError ??= { line: line.number, error: error.message };
      return errorLine(line, error.message);
    }
  }

  #judgeOf({ settings, level, game }: Pair): Judge {
    const { levels } = this.options;
    const name = level === undefined ? undefined : this.#levelNamed(level);
    const named = name === undefined ? undefined : levels?.get(name);
    if (settings && named) throw new LineError('The line has both "settings" and a "level" of --levels. Keep one.');
    if (settings) return this.#judges.of(settings.file, game);
    if (named) return this.#judges.of(asBuffer(named), game, name);
    const remedy = levels ? didYouMean(level ?? "", [...levels.keys()]) : " Name its folder with --levels.";
    throw new LineError(`There is no level ${quote(level ?? "")}.${remedy}`);
  }

  #levelNamed(written: string): string | undefined {
    const { levels } = this.options;
    if (!levels || levels.has(written)) return written;
    return this.#levelNames.get(nameKey(written)) ?? this.#levelNames.get(nameKey(stemOf(written)));
  }

  #score(judge: Judge, moves: Uint8Array): Report {
    return judge.score(moves, this.options);
  }

  #scoreProse(judge: Judge, prose: string, counter: Counter): Report {
    const { moves, answers } = extractMoves(prose, {
      // Where moves have names, a new line may start a new run.
      separator: judge.loaded.level?.moveNames ? ", " : "\n",
      accepts: (text) => judge.read(Buffer.from(text)).moves !== undefined,
    });
    const report = this.#score(judge, Buffer.from(moves));
    if (answers < 2) return report;
    counter.faults.severalAnswers++;
    const message = `The text holds ${answers} different answers. The last was scored, a block or an element before a list.`;
    report.problems.push({ severity: "warning", code: "several-answers", file: "moves", message });
    return report;
  }

  #groupOf({ fields }: Pair, { game }: Report): string {
    const { groupBy } = this.options;
    if (groupBy === undefined) return ONLY_GROUP;
    return fieldNamed(fields, groupBy)?.text ?? (groupBy === "game" ? (game ?? "") : "");
  }
}
