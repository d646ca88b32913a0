import { hash, randomBytes } from "node:crypto";
import { counted, grouped, listed, quote } from "../../text/wording.js";
import { parChecksum } from "../analyse/par-checksum.js";
import { promptFor } from "../describe.js";
import type { Game, Level } from "../game.js";
import { loadLevel, settingsError } from "../load.js";
import type { GeneratedLevel, LevelGenerator } from "./generated-level.js";
import { seededRandom } from "./recipe.js";
import { SeenLevels } from "./seen-levels.js";

/** A line of a set of levels. */
export interface GeneratedTask extends GeneratedLevel {
  id: string;
  game: string;
  difficulty: number;
  /** The task for a model to answer, if it was asked for. */
  prompt?: string;
  /** Comes with the prompt if the par is proved, and spares `score` the search for it. */
  parChecksum?: string;
}

export interface SetOptions {
  difficulty: { from: number; to: number };
  seed?: string;
  count?: number;
  prompt?: boolean;
}

/** The repeats in a row after which a difficulty is taken to have no more levels. */
const MAX_REPEATS = 1000;
/** A batch API's `custom_id` has at most 64 letters, digits, hyphens and underscores. The rest of an id takes 16. */
const FIT_NAME = /^[\w-]{1,48}$/;

const shortDigest = (text: string): string => hash("sha256", text).slice(0, 12);

/** An id holds all that its level is drawn from, so two sets share an id only where they share the level. */
function idOf(game: Game, difficulty: number, seed: string): string {
  const name = game.id.toLowerCase();
  const fit = FIT_NAME.test(name) ? name : `${name.replaceAll(".", "_").slice(0, 35)}-${shortDigest(name)}`;
  return `${fit}-${difficulty}-${shortDigest(seed)}`;
}

/** Each difficulty gets an equal share, and with few levels both ends still get one. */
function difficultyAt(index: number, count: number, { from, to }: SetOptions["difficulty"]): number {
  const spread = Math.abs(to - from) + 1;
  const rank = count >= spread ? Math.floor((index * spread) / count) : ((spread - 1) * index) / (count - 1 || 1);
  return from + Math.sign(to - from) * Math.round(rank);
}

export const countOf = ({ count, difficulty: { from, to } }: SetOptions): number => count ?? Math.abs(to - from) + 1;

/** Makes one game's levels, and none of them twice. */
export class LevelSet {
  readonly #game: Game;
  readonly #generate: LevelGenerator;
  readonly #seen = new SeenLevels();
  /** How many levels were made of each difficulty that then ran out. */
  readonly #usedUp = new Map<number, number>();

  /** It throws if the game is unknown or has no generator. */
  constructor(
    private readonly games: readonly Game[],
    id: string,
  ) {
    const game = games.find((each) => each.id.toLowerCase() === String(id).toLowerCase());
    const ids = games.map((each) => each.id);
    if (!game) throw new RangeError(`There is no game ${quote(String(id))}. The games are ${listed(ids, "and")}.`);
    if (!game.generate) throw new RangeError(`The game ${quote(game.id)} has no generate function.`);
    this.#game = game;
    this.#generate = game.generate;
  }

  /** The level of a seed, whether or not the set has it. */
  draw(difficulty: number, seed: string): GeneratedLevel {
    return this.#generate(seededRandom(seed, difficulty), difficulty, false);
  }

  /** Keeps a level out of the set, and tells whether it is of the set's game. It throws if the settings are invalid. */
  exclude(settings: Uint8Array, { game, solution }: { game?: unknown; solution?: unknown } = {}): boolean {
    const { id } = this.#game;
    if (typeof game === "string" && game.toLowerCase() !== id.toLowerCase()) return false;
    const loaded = loadLevel(settings, this.games, id);
    if (!loaded.level && !game && loadLevel(settings, this.games).level) return false;
    if (!loaded.level) throw new RangeError(settingsError(loaded));
    this.#seen.add(this.#game, loaded.level, { settings: Buffer.from(settings).toString(), solution });
    return true;
  }

  /** Only a repeat is drawn again, from a seed of its own, so that the other places keep their levels. */
  #drawNew(difficulty: number, firstSeed: string, hasPrompt?: boolean): GeneratedTask | undefined {
    const game = this.#game;
    for (let repeats = 0; repeats < MAX_REPEATS; repeats++) {
      const seed = repeats === 0 ? firstSeed : `${firstSeed}/again/${repeats}`;
      const drawn = this.draw(difficulty, seed);
      const level = loadLevel(Buffer.from(drawn.settings), this.games, game.id).level as Level;
      if (!this.#seen.add(game, level, drawn)) continue;
      const task = { id: idOf(game, difficulty, seed), game: game.id, difficulty, ...drawn };
      if (!hasPrompt) return task;
      const checksum = drawn.par === null ? undefined : parChecksum(game, drawn.settings, drawn.par);
      return { ...task, parChecksum: checksum, prompt: promptFor(game, level) };
    }
    return undefined;
  }

  /** The levels, in order. A difficulty that runs out gives fewer than its share, which `shortage` then tells. */
  *tasks(options: SetOptions): Generator<GeneratedTask> {
    const { seed = randomBytes(16).toString("hex") } = options;
    const count = countOf(options);
    const made = new Map<number, number>();
    for (let index = 0; index < count; index++) {
      const difficulty = difficultyAt(index, count, options.difficulty);
      if (this.#usedUp.has(difficulty)) continue;
      const task = this.#drawNew(difficulty, index === 0 ? seed : `${seed}/${index + 1}`, options.prompt);
      const before = made.get(difficulty) ?? 0;
      made.set(difficulty, before + 1);
      if (task) yield task;
      else this.#usedUp.set(difficulty, before);
    }
  }

  get shortage(): string | undefined {
    if (this.#usedUp.size === 0) return undefined;
    const found = [...this.#usedUp].map(
      ([difficulty, made]) => `${counted(made, "new level")} of difficulty ${difficulty}`,
    );
    return `The game ${quote(this.#game.id)} has too few levels: it gave ${listed(found, "and")}, and then ${grouped(MAX_REPEATS)} repeats in a row. Ask for fewer, or for another difficulty.`;
  }
}
