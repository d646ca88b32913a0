import { folderDocument } from "../formats/folder-document.js";
import { folded, hasField, matchName } from "../formats/json/fields.js";
import { withoutNotes } from "../formats/json/notes.js";
import { parseJson } from "../formats/json/parser.js";
import type { JsonValue } from "../formats/json/value.js";
import { isReadFromFolder } from "../formats/system-files.js";
import { unzipSettings } from "../formats/zip/unzip.js";
import { kindBySignature, ZIP } from "../text/binary-kinds.js";
import { readText } from "../text/decode.js";
import { MAX_SETTINGS_BYTES, MIB } from "../text/limits.js";
import { isError, MAX_PROBLEMS, type Problem, Problems } from "../text/problems.js";
import type { TextFile } from "../text/text-file.js";
import { didYouMean, listed, quote } from "../text/wording.js";
import type { Game, Level } from "./game.js";

export interface LoadedLevel {
  /** The game, unless it could not be detected. */
  game?: Game;
  /** The level, unless the settings are invalid. */
  level?: Level;
  /** A valid level's JSON without its author's notes, where the file holds any or, as a zip may, more than was read. */
  withoutNotes?: string;
  problems: Problem[];
}

/** The first reason why settings are invalid, or undefined if they are valid. */
export const settingsError = ({ level, problems }: LoadedLevel): string | undefined =>
  level ? undefined : `The settings are invalid. ${problems.find(isError)?.message}`;

const OPENING_BRACE = 0x7b;
const MAX_FIELDS_COMPARED = 100;

const idsOf = (games: readonly Game[]): string[] => games.map(({ id }) => id);

export const GAME_FIELD = "game";
export const RECIPE_FIELD = "generate";

/** Finds the settings' "game" field, and the games whose identifying fields are present. */
function cluesIn(settings: JsonValue, games: readonly Game[]): { field?: JsonValue; identified: Game[] } {
  let field: JsonValue | undefined;
  const isIdentified = games.map(() => false);
  for (const { name, value } of settings.members()) {
    const wanted = folded(name);
    if (wanted === GAME_FIELD && value.kind === "string") field ??= value;
    games.forEach(({ identifyingFields }, index) => {
      isIdentified[index] ||= !!identifyingFields?.some(
        (each) => each.length === wanted.length && folded(each) === wanted,
      );
    });
  }
  return { field, identified: games.filter((_, index) => isIdentified[index]) };
}

/**
 * The games that settings may belong to. A built-in game's fields outrank the "game" field, which may be only a title.
 * A plug-in has no identifying fields, so naming it is enough.
 */
function gamesFor(settings: JsonValue, games: readonly Game[], identified: Game[], declared?: Game): Game[] {
  const found = identified.length > 0 ? identified : games.filter((game) => game.resembles?.(settings)).slice(0, 1);
  const isDeclared =
    declared &&
    (!declared.identifyingFields || found.length === 0 || found.includes(declared) || declared.resembles?.(settings));
  return isDeclared ? [declared] : found;
}

/**
 * Reports an unknown game name. The name may be only a title on a built-in game's settings, so that game's problems
 * follow.
 */
function explainUnknownGame(field: JsonValue, games: readonly Game[], others: Problem[]): Problem[] {
  const problems = new Problems("settings");
  const remedy = `If it is a plug-in, load it with --plugin. The games are ${listed(idsOf(games), "and")}.`;
  problems.error("unknown-game", `There is no game ${quote(field.text)}. ${remedy}`, field.file.placeAt(field.offset));
  return [...problems.list(), ...others].slice(0, MAX_PROBLEMS);
}

/** A file's bytes, or "too-large" if it was too large to fetch. */
type Settings = Uint8Array | "too-large";

const isZip = (bytes: Settings): boolean => bytes !== "too-large" && kindBySignature(bytes) === ZIP;

function settingsText(bytes: Settings, named: Game | undefined, problems: Problems): TextFile | undefined {
  if (bytes === "too-large" || bytes.length > MAX_SETTINGS_BYTES) {
    return problems.error("too-large", `The settings are larger than the limit of ${MAX_SETTINGS_BYTES / MIB} MiB.`);
  }
  const isZippedFolder = isZip(bytes) && (!named || named.takesFolders);
  const files = isZippedFolder ? unzipSettings(bytes, isReadFromFolder, problems) : undefined;
  return problems.failed ? undefined : readText(files ? folderDocument(files) : bytes, problems);
}

/** The quoted name of the first field that identifies a game. */
function identifyingFieldIn(settings: JsonValue | undefined, { identifyingFields = [] }: Game): string | undefined {
  for (const { name } of settings?.members() ?? []) if (matchName(name, identifyingFields)) return quote(name);
  return undefined;
}

/** A "did you mean" sentence for the first field that looks like a misspelt identifying field. */
function nearMissIn(settings: JsonValue | undefined, games: readonly Game[]): string {
  const names = games.flatMap(({ identifyingFields = [] }) => identifyingFields);
  let left = MAX_FIELDS_COMPARED;
  for (const { name } of settings?.members() ?? []) {
    const suggestion = didYouMean(name, names);
    if (suggestion) return ` The field ${quote(name)} is unknown.${suggestion}`;
    if (--left === 0) break;
  }
  return "";
}

function explainLayout(
  settings: JsonValue | undefined,
  games: readonly Game[],
  matches: Game[],
  named: Game | undefined,
  problems: Problems,
): void {
  const clues = matches.map((game) => {
    const field = identifyingFieldIn(settings, game);
    return field ? `${game.id} (${field})` : game.id;
  });
  const ids = listed(clues, "and");
  const nearMiss = matches.length > 0 ? "" : nearMissIn(settings, named ? [named] : games);
  if (named) {
    const other = matches.length > 0 ? ` They look like settings for ${ids}.` : nearMiss;
    problems.error(
      "unknown-layout",
      `These are not ${named.id} settings.${other}${named.layout ? ` The layout is ${named.layout}` : ""}`,
    );
  } else if (matches.length > 0) {
    problems.error("unknown-game", `The settings mix fields of ${ids}. Choose one with --game.`);
  } else {
    const remedy = `Name it in a "game" field, or give --game: ${listed(idsOf(games), "or")}.`;
    problems.error("unknown-game", `The settings fit none of the games.${nearMiss} ${remedy}`);
  }
}

/** Explains which field chose the game, when that game refused settings that otherwise look like another game's. */
function explainDetection(settings: JsonValue, game: Game, games: readonly Game[], problems: Problems): void {
  const field = identifyingFieldIn(settings, game);
  const other = field && games.find((each) => each !== game && each.resembles?.(settings));
  if (!other) return;
  const remedy = `If they are for ${other.id}, add "game": "${other.id}".`;
  problems.error("unknown-game", `The field ${field} made these ${game.id} settings. ${remedy}`);
}

/** Reads natively parsed settings, if a game finds them faultless. It gives what `loadLevel` would, or undefined. */
export function loadQuickly(settings: unknown, games: readonly Game[], gameId?: string): LoadedLevel | undefined {
  for (const game of games) {
    const level = (gameId ?? game.id) === game.id ? game.quickLevel?.(settings) : undefined;
    if (level) return { game, level, problems: [] };
  }
  return undefined;
}

/** Reads settings for the named game, or else for the game that their fields identify. */
export function loadLevel(bytes: Settings, games: readonly Game[], gameId?: string): LoadedLevel {
  const problems = new Problems("settings");
  const named = games.find(({ id }) => id === gameId);
  if (gameId !== undefined && !named) {
    problems.error("unknown-game", `There is no game ${quote(gameId)}. Choose ${listed(idsOf(games), "or")}.`);
    return { problems: problems.list() };
  }
  const file = settingsText(bytes, named, problems);
  const textGame = file && (named ? [named] : games).find(({ textForm }) => textForm?.fits(file.text));
  if (textGame) {
    const level = textGame.textForm?.read(file).value;
    return { game: textGame, level, problems: problems.list() };
  }
  if (file) file.annotations = new Set();
  const written = file && parseJson(file);
  const { field, identified = [] } = (written && cluesIn(written, games)) ?? {};
  const declared = field && games.find(({ id }) => matchName(field.text, [id]));
  const settings = declared ? written?.without(GAME_FIELD) : written;
  const matches = settings
    ? gamesFor(settings, games, identified, declared)
    : games.filter((game) => game.takesFolders && isZip(bytes));
  const game = named ?? (matches.length === 1 ? matches[0] : undefined);
  const fits = (each: Game, value: JsonValue) =>
    matches.includes(each) || (each.identifyingFields ? each.resembles?.(value) : !declared);
  const isRead = settings && game && fits(game, settings);
  const level = isRead ? game.readLevel(settings).value : undefined;
  if (field && !declared && !named && !level)
    return { problems: explainUnknownGame(field, games, isRead ? problems.list() : []) };
  if (isRead && !level && !named && !declared) explainDetection(settings, game, games, problems);
  if (isRead) {
    const { text, annotations } = settings.file;
    const bare = level && withoutNotes(text, annotations);
    return { game, level, withoutNotes: bare !== text || isZip(bytes) ? bare : undefined, problems: problems.list() };
  }
  if (settings && matches.length === 0 && hasField(settings, [RECIPE_FIELD])) {
    problems.error(
      "recipe",
      'This is a recipe, which gives each entrant a level of their own. "movejudge handout" writes those.',
    );
    return { problems: problems.list() };
  }
  // Text with no opening brace may be another program's layout. Text with one is JSON with a syntax error.
  const isOtherFormat =
    bytes !== "too-large" && problems.list()[0]?.code === "json-syntax" && !bytes.includes(OPENING_BRACE);
  if (settings || isOtherFormat) explainLayout(settings, games, matches, named, problems);
  return { game, problems: problems.list() };
}
