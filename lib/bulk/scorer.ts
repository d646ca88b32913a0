import { hash } from "node:crypto";
import { nameKey } from "../challenge/folder/names.js";
import { stemOf } from "../challenge/folder/paths.js";
import type { Game } from "../engine/game.js";
import type { Extras, Judge } from "../engine/judge.js";
import { PluginError } from "../engine/plugins/calls.js";
import type { Report } from "../engine/report/report.js";
import { rewardOf } from "../engine/report/reward.js";
import { quickValueOf } from "../formats/json/native.js";
import { didYouMean, quote } from "../text/wording.js";
import { type BatchReply, batchReplies } from "./batch-output.js";
import { extractMoves } from "./extract.js";
import { JudgeCache } from "./judge-cache.js";
import { type Block, type Line, linesOf } from "./lines.js";
import { type Field, fieldNamed, LineError, otherFields, type Pair, pairOf, readFields } from "./pair.js";
import { replyIn } from "./reply.js";
import { Grouping, type SummaryOptions } from "./statistics/grouping.js";
import { type Counted, Counter } from "./summary.js";
import { findTask, provedPar, type Tasks, UnknownId, withTask } from "./tasks.js";

export interface PairOptions extends SummaryOptions {
  extract?: boolean;
  /** The settings that a line's `level` may name. */
  levels?: ReadonlyMap<string, Uint8Array>;
  /** The tasks that a line's `id` or `custom_id` must name. */
  tasks?: Tasks;
}

/** The output for a block. */
export interface BlockOutput {
  bytes: Uint8Array<ArrayBuffer>;
  counted: Counted;
}

const NO_MOVES = "Outside its reasoning, the reply holds no answer that reads as moves.";

const SCORED_FIELDS = ["reward", "report"];
const EXTRACTED_FIELDS = [...SCORED_FIELDS, "answer"];
const ERROR_FIELDS = [...SCORED_FIELDS, "line", "error"];

export const errorLine = ({ number }: Line, error: string, fields: Field[] = []): string =>
  `{${otherFields(fields, ERROR_FIELDS)}"line":${number},"error":${JSON.stringify(error)}}\n`;

/** Thrown when a plug-in failed while it read the settings. */
class LevelFailure extends Error {}
class FailedRequest extends Error {}

/** Counts a line that gets no report, and gives its output. It rethrows an error that is not the line's fault. */
function refuse(line: Line, fields: Field[], error: unknown, counter: Counter): string {
  if (error instanceof FailedRequest) counter.faults.failedRequests++;
  else if (error instanceof UnknownId) counter.faults.unknownIds++;
  else if (error instanceof LineError) counter.faults.unreadable++;
  else if (error instanceof PluginError || error instanceof LevelFailure) counter.faults.pluginFailures++;
  else throw error;
  counter.firstError ??= { line: line.number, error: error.message };
  return errorLine(line, error.message, fields);
}

/** Turns lines of pairs into lines of reports. Each output line depends only on its input line and the options. */
export class PairScorer {
  readonly #judges: JudgeCache;
  readonly #grouping: Grouping;
  readonly #levelNames: Map<string, string>;

  constructor(
    games: readonly Game[],
    private readonly options: PairOptions,
  ) {
    this.#judges = new JudgeCache(games, options.analyse);
    this.#grouping = new Grouping(options);
    this.#levelNames = new Map(Array.from(options.levels?.keys() ?? [], (name) => [nameKey(name), name]));
  }

  scoreBlock(block: Block): BlockOutput {
    const counter = new Counter();
    let text = "";
    for (const line of linesOf(block)) text += this.scoreLine(line, counter);
    const bytes = Buffer.allocUnsafeSlow(Buffer.byteLength(text));
    bytes.write(text);
    return { bytes, counted: counter.counted };
  }

  scoreLine(line: Line, counter: Counter): string {
    let fields: Field[];
    try {
      fields = readFields(line.bytes, "pair");
    } catch (error) {
      return refuse(line, [], error, counter);
    }
    const replies = batchReplies(fields);
    if (!replies) return this.#scorePair(line, { fields }, this.options.extract, counter);
    return replies.map((reply) => this.#scorePair(line, reply, true, counter)).join("");
  }

  #scorePair(line: Line, { fields, failure }: BatchReply, extract: boolean | undefined, counter: Counter): string {
    try {
      const { tasks } = this.options;
      const task = tasks ? findTask(fields, tasks) : 0;
      if (tasks) fields = withTask(fields, tasks, task);
      if (failure) throw new FailedRequest(failure);
      const pair = pairOf(fields);
      const judge = this.#judgeOf(pair);
      const fault = judge.loaded.problems.find(({ code }) => code === "plugin-fault");
      if (fault) throw new LevelFailure(fault.message);
      const extras = this.options.analyse ? { analyse: true, knownPar: provedPar(pair, judge.loaded.game) } : undefined;
      const { report, answer } = extract
        ? this.#scoreExtracted(judge, pair.moves, extras, counter)
        : { report: judge.score(pair.moves.file, extras, pair.moves.parsed), answer: null };
      counter.count(this.#grouping.groupOf(fields, report), report, this.#grouping.taskOf(fields, report));
      if (tasks) counter.coverage.count(fieldNamed(fields, "model")?.text ?? "", task, tasks.starts.size);
      const others = extract
        ? `${otherFields(fields, EXTRACTED_FIELDS)}"answer":${JSON.stringify(answer)},`
        : otherFields(fields, SCORED_FIELDS);
      return `{${others}"reward":${rewardOf(report)},"report":${JSON.stringify(report)}}\n`;
    } catch (error) {
      return refuse(line, fields, error, counter);
    }
  }

  #judgeOf({ settings, level, game }: Pair): Judge {
    const { levels } = this.options;
    const name = level === undefined ? undefined : this.#levelNamed(level);
    const named = name === undefined ? undefined : levels?.get(name);
    if (settings && named) throw new LineError('The line has both "settings" and a "level" of --levels. Keep one.');
    if (settings) return this.#judges.of(settings, game);
    if (name !== undefined && named) return this.#judges.named(name, named, game);
    const remedy = levels ? didYouMean(level ?? "", [...levels.keys()]) : " Name its folder with --levels.";
    throw new LineError(`There is no level ${quote(level ?? "")}.${remedy}`);
  }

  #levelNamed(written: string): string | undefined {
    const { levels } = this.options;
    if (!levels || levels.has(written)) return written;
    return this.#levelNames.get(nameKey(written)) ?? this.#levelNames.get(nameKey(stemOf(written)));
  }

  /** Scores the answer in a model's reply. Moves that are no reply, such as a list of moves, are scored as they are. */
  #scoreExtracted(
    judge: Judge,
    written: Field,
    extras: Extras | undefined,
    counter: Counter,
  ): { report: Report; answer: string | null } {
    const reply = replyIn(written.value);
    if (reply === undefined)
      return { report: judge.score(written.file, extras, written.parsed), answer: written.file.toString() };
    const { level } = judge.loaded;
    const score = (moves: string) => judge.score(Buffer.from(moves), extras, quickValueOf(moves));
    if (!level) return { report: score(reply), answer: null };
    const { text, unreadable, answers } = extractMoves(reply, level);
    if (text === undefined) {
      // A marked answer that cannot be read is scored anyway, because the game's own error explains it best.
      const report = unreadable === undefined ? undefined : score(unreadable);
      if (report?.status === "invalid-moves") return { report, answer: unreadable ?? null };
      const noMoves = { sha256: hash("sha256", reply), code: "no-moves", unreadable: NO_MOVES } as const;
      return { report: judge.score(noMoves), answer: null };
    }
    const report = score(text);
    if (answers < 2) return { report, answer: text };
    counter.faults.severalAnswers++;
    const message = `The reply holds ${answers} different answers. The last marked one was scored, or else the last.`;
    report.problems.push({ severity: "warning", code: "several-answers", file: "moves", message });
    return { report, answer: text };
  }
}
