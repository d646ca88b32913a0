import { Episode, type EpisodeOptions, maxStepsError, type Step } from "../engine/episode/episode.js";
import type { StepError } from "../engine/episode/read-move.js";
import type { Game } from "../engine/game.js";
import { settingsError } from "../engine/load.js";
import { PluginError } from "../engine/plugins/calls.js";
import { MAX_EPISODE_STEPS } from "../text/limits.js";
import type { Problem } from "../text/problems.js";
import { didYouMean, grouped, quote } from "../text/wording.js";
import { JudgeCache } from "./judge-cache.js";
import { type Block, type Line, linesOf } from "./lines.js";
import { type Field, fieldNamed, LineError, readFields } from "./pair.js";

export interface ServerOptions extends EpisodeOptions {
  /** The game of a line that names none. */
  game?: string;
}

interface Request {
  /** The id as JSON, with a number's digits as they were written. */
  id: string;
  fields: Field[];
  /** The move, if the line has one that is a text or a number. */
  move?: string;
}

/** An error has `done` if it ended the episode. */
type Answer = Step | (StepError & { done?: true; problems?: Problem[] });

/** A limit that only a caller who never ends episodes should reach. */
const MAX_OPEN = 100_000;

const isTextOrNumber = (field: Field): boolean => field.isString || /^[-\d]/.test(field.written);

/** Gives a line's request, or else its finished answer. */
function readRequest({ bytes, number }: Line): Request | string {
  try {
    const fields = readFields(bytes, "request");
    const id = fieldNamed(fields, "id");
    if (!id || !isTextOrNumber(id)) throw new LineError('The line needs an "id": a number or a text.');
    const written = fieldNamed(fields, "move");
    const move = written && isTextOrNumber(written) ? written.text : undefined;
    return { id: id.isString ? JSON.stringify(id.text) : id.written, fields, move };
  } catch (error) {
    if (!(error instanceof LineError)) throw error;
    return `${JSON.stringify({ id: null, line: number, error: error.message })}\n`;
  }
}

/** Other fields are ignored, so that `generate`'s lines are requests. A misspelt limit must not be. */
function misspeltLimit(fields: Field[]): string | undefined {
  const misspelt = fields.find(({ name }) => name !== "maxSteps" && didYouMean(name, ["maxSteps"]));
  return misspelt && `The field ${quote(misspelt.name)} is unknown.${didYouMean(misspelt.name, ["maxSteps"])}`;
}

/** Answers each line of JSON that begins, plays or ends an episode with one line. It keeps only the open episodes. */
export class EpisodeServer {
  pluginFailures = 0;
  readonly #open = new Map<string, Episode>();
  readonly #judges: JudgeCache;

  constructor(
    games: readonly Game[],
    private readonly options: ServerOptions,
  ) {
    this.#judges = new JudgeCache(games, options.analyse);
  }

  get openCount(): number {
    return this.#open.size;
  }

  answerBlock(block: Block): string {
    const requests = Array.from(linesOf(block), readRequest);
    this.#precompute(requests);
    return requests.map((request) => (typeof request === "string" ? request : this.#answerLine(request))).join("");
  }

  /** Only an episode's first move in a block can be precomputed, since the others depend on it. */
  #precompute(requests: readonly (Request | string)[]): void {
    const firstMoves = new Map<Episode, string>();
    for (const request of requests) {
      if (typeof request === "string" || request.move === undefined) continue;
      const episode = this.#open.get(request.id);
      if (episode && !firstMoves.has(episode)) firstMoves.set(episode, request.move);
    }
    Episode.precompute(Array.from(firstMoves, ([episode, text]) => ({ episode, text })));
  }

  #answerLine(request: Request): string {
    let answer: Answer;
    try {
      answer = this.#answer(request);
    } catch (error) {
      if (!(error instanceof PluginError)) throw error;
      this.pluginFailures++;
      answer = { error: error.message, done: true };
    }
    if (answer.done) this.#close(request.id);
    return `{"id":${request.id},${JSON.stringify(answer).slice(1)}\n`;
  }

  #answer({ id, fields, move }: Request): Answer {
    const settings = fieldNamed(fields, "settings");
    const ends = fieldNamed(fields, "end")?.written === "true";
    if ([settings, fieldNamed(fields, "move"), ends].filter(Boolean).length !== 1)
      return { error: 'The line needs exactly one of "settings", "move" and "end": true.' };
    if (settings) return this.#begin(id, settings, fields);
    const episode = this.#open.get(id);
    if (!episode) return { error: 'No episode with this id is open. Begin one with "settings".' };
    if (ends) return episode.end();
    return move === undefined ? { error: "A move must be a text." } : episode.step(move);
  }

  #begin(id: string, settings: Field, fields: Field[]): Answer {
    if (this.#open.has(id)) return { error: 'An episode with this id is open. First send it "end": true.' };
    if (this.#open.size === MAX_OPEN) return { error: `At most ${grouped(MAX_OPEN)} episodes may be open. End some.` };
    const maxSteps = Number(fieldNamed(fields, "maxSteps")?.written ?? this.options.maxSteps ?? MAX_EPISODE_STEPS);
    const limitError = misspeltLimit(fields) ?? maxStepsError(maxSteps);
    if (limitError) return { error: limitError };
    const judge = this.#judges.of(settings, fieldNamed(fields, "game")?.text ?? this.options.game);
    const { problems } = judge.loaded;
    const error = settingsError(judge.loaded);
    if (problems.some(({ code }) => code === "plugin-fault")) this.pluginFailures++;
    if (error !== undefined) return { error, problems };
    const episode = new Episode(judge, { maxSteps, analyse: this.options.analyse });
    this.#open.set(id, episode);
    return episode.latest;
  }

  #close(id: string): void {
    const judge = this.#open.get(id)?.judge;
    this.#open.delete(id);
    if (judge && this.options.analyse) this.#judges.remeasure(judge);
  }
}
