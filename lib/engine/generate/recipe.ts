import { createHmac } from "node:crypto";
import { readFields } from "../../formats/json/fields.js";
import { parseJson } from "../../formats/json/parser.js";
import { decimalTextOf, readInteger, readKeyword, readString } from "../../formats/json/readers.js";
import type { JsonValue } from "../../formats/json/value.js";
import { readText } from "../../text/decode.js";
import type { Problems } from "../../text/problems.js";
import { quote } from "../../text/wording.js";
import type { Game } from "../game.js";
import { RECIPE_FIELD } from "../load.js";
import { isWeakSeed, randomFrom } from "../random.js";
import { type GeneratedLevel, MAX_DIFFICULTY, MIN_DIFFICULTY } from "./generated-level.js";

/** A level file from which each entrant's own level is generated. */
export interface Recipe {
  game: Game;
  difficulty: number;
  /** The upper end, if the difficulty is a range. Only a program's draws are spread over one. */
  hardest?: number;
  seed: string;
  /** Replaces the level's id in the random seed, so that a renamed level still generates the same levels. */
  level?: string;
}

const VERSION = 1;

/** Reads the seed without quoting it in any message, because it is secret. */
function readSeed(value: JsonValue | undefined): string | undefined {
  const seed = value && (value.kind === "string" ? value.text : decimalTextOf(value));
  if (!seed?.trim()) return value?.error("wrong-type", `${value.subject} must be a secret text or a whole number.`);
  if (isWeakSeed(seed))
    value?.warn(
      "weak-seed",
      "The seed is short enough to guess, which would give away everybody's level. Use 8 characters or more.",
    );
  return seed;
}

function readGame(value: JsonValue | undefined, games: readonly Game[]): Game | undefined {
  const id = readKeyword(
    value,
    games.map((game) => game.id),
  );
  const game = games.find((each) => each.id === id);
  return game && !game.generate
    ? value?.error("no-generator", `The game ${quote(game.id)} has no generate function.`)
    : game;
}

function readDifficulty(value: JsonValue | undefined): Pick<Recipe, "difficulty" | "hardest"> | undefined {
  const range = /^\s*(\d+)\s*(?:\.\.|-)\s*(\d+)\s*$/.exec(value?.text ?? "");
  if (!range) {
    const difficulty = readInteger(value, MIN_DIFFICULTY, MAX_DIFFICULTY);
    return difficulty === undefined ? undefined : { difficulty };
  }
  const difficulty = Number(range[1]);
  const hardest = Number(range[2]);
  if (difficulty >= MIN_DIFFICULTY && difficulty <= hardest && hardest <= MAX_DIFFICULTY)
    return difficulty === hardest ? { difficulty } : { difficulty, hardest };
  return value?.mustBe(`a rising range within "${MIN_DIFFICULTY}..${MAX_DIFFICULTY}"`, "out-of-range");
}

export function readRecipe(bytes: Uint8Array, games: readonly Game[], problems: Problems): Recipe | undefined {
  const file = readText(bytes, problems);
  const top = readFields(file && parseJson(file), [RECIPE_FIELD]);
  // Unknown fields are errors, because correcting a misspelt one later would silently change every entrant's level.
  const fields = readFields(
    top?.required(RECIPE_FIELD),
    ["game", "difficulty", "seed", "version", "level"],
    ({ name, value }, known) =>
      value.error("unknown-field", `A recipe has no field ${quote(name)}. It has ${known.join(", ")}.`),
  );
  const game = readGame(fields?.required("game"), games);
  const difficulty = readDifficulty(fields?.required("difficulty"));
  const seed = readSeed(fields?.required("seed"));
  const level = readString(fields?.optional("level"));
  const version = fields?.optional("version");
  if ((readInteger(version) ?? VERSION) !== VERSION)
    version?.mustBe(`${VERSION}, the only one that this release has`, "out-of-range");
  return game && difficulty && seed && !problems.failed ? { game, ...difficulty, seed, level } : undefined;
}

/** Gives the same numbers for the same seed and names, on every machine and in every release. */
export const seededRandom = (seed: string, ...names: (string | number)[]) =>
  randomFrom(createHmac("sha256", seed.normalize("NFC")).update(JSON.stringify(names)).digest());

/**
 * A name as it enters the seed. Case is ignored, so that a folder named `Ada` gets the level handed out to `ada`. This is
 * not `identityOf`, which also trims, because any change here would change the levels of stored recipes.
 */
export const drawnName = (name: string): string => name.normalize("NFC").toLowerCase();

export function drawFor({ game, difficulty, seed, level }: Recipe, levelId: string, entrant: string): GeneratedLevel {
  const random = seededRandom(seed, drawnName(level ?? levelId), drawnName(entrant));
  return game.generate?.(random, difficulty, true) as GeneratedLevel;
}

/**
 * A range's difficulties, each as far as possible from those before it. Draws take them in turn, so any number of draws is
 * spread evenly, and more draws leave the earlier ones as they were.
 */
function spread(easiest: number, hardest: number): number[] {
  const all = Array.from({ length: hardest - easiest + 1 }, (_, index) => easiest + index);
  const order = [easiest];
  const distance = (difficulty: number) => Math.min(...order.map((taken) => Math.abs(taken - difficulty)));
  while (order.length < all.length) order.push(all.reduce((a, b) => (distance(b) > distance(a) ? b : a)));
  return order;
}

/** One of the levels that every program meets. Its seed has one name more than any entrant's, so the two never agree. */
export function programDraw(recipe: Recipe, levelId: string, shown: boolean, index: number): GeneratedLevel {
  const { game, difficulty, hardest = difficulty, seed, level } = recipe;
  const random = seededRandom(seed, drawnName(level ?? levelId), shown ? "shown" : "counted", index);
  const order = spread(difficulty, hardest);
  return game.generate?.(random, order[index % order.length] as number, true) as GeneratedLevel;
}
