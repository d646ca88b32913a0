import type { Game, Level } from "../engine/game.js";
import { kindBySignature, ZIP } from "../input/binary-kinds.js";
import { readText } from "../input/decode.js";
import { folderDocument } from "../input/folder-document.js";
import { hasField } from "../input/json-fields.js";
import { parseJson } from "../input/json-parser.js";
import type { JsonValue } from "../input/json-value.js";
import { MAX_SETTINGS_BYTES, MIB } from "../input/limits.js";
import { type Problem, Problems } from "../input/problems.js";
import type { TextFile } from "../input/text-file.js";
import { unzipSettings } from "../input/unzip.js";
import { listed, quote } from "../input/wording.js";
import { findGame, GAME_IDS, GAMES, isReadFromFolder } from "./index.js";

export interface LoadedLevel {
  /** Missing when it could not be detected. */
  game?: Game;
  /** Missing when the settings are invalid. */
  level?: Level;
  problems: Problem[];
}

const OPENING_BRACE = 0x7b;

function gamesFor(settings: JsonValue): Game[] {
  const sure = GAMES.filter((game) => hasField(settings, game.tellTaleFields));
  return sure.length > 0 ? sure : GAMES.filter((game) => game.resembles?.(settings)).slice(0, 1);
}

/** A file's bytes, or word that it was too large to fetch. */
type Settings = Uint8Array | "too-large";

const isZip = (bytes: Settings): boolean => bytes !== "too-large" && kindBySignature(bytes) === ZIP;

function settingsText(bytes: Settings, named: Game | undefined, problems: Problems): TextFile | undefined {
  if (bytes === "too-large" || bytes.length > MAX_SETTINGS_BYTES) {
    return problems.error("too-large", `The settings are larger than the limit of ${MAX_SETTINGS_BYTES / MIB} MiB.`);
  }
  const isZippedFolder = isZip(bytes) && (!named || named.readsFromFolder);
  const files = isZippedFolder ? unzipSettings(bytes, isReadFromFolder, problems) : undefined;
  return problems.failed ? undefined : readText(files ? folderDocument(files) : bytes, problems);
}

function explainLayout(matches: Game[], named: Game | undefined, problems: Problems): void {
  const ids = listed(
    matches.map((game) => game.id),
    "and",
  );
  if (named) {
    const other = matches.length > 0 ? ` They look like settings for ${ids}.` : "";
    problems.error("unknown-layout", `These are not ${named.id} settings.${other} The layout is ${named.layout}`);
  } else {
    const cause = matches.length > 0 ? `The settings mix fields of ${ids}.` : "The settings fit none of the games.";
    const remedy =
      matches.length > 0 ? "Choose one with --game." : `To see a layout, give --game with ${listed(GAME_IDS, "or")}.`;
    problems.error("unknown-game", `${cause} ${remedy}`);
  }
}

/** Reads settings for the named game, or for the one that their fields point to. */
export function loadLevel(bytes: Settings, gameId?: string): LoadedLevel {
  const problems = new Problems("settings");
  const named = findGame(gameId ?? null);
  if (gameId !== undefined && !named) {
    problems.error("unknown-game", `There is no game ${quote(gameId)}. Choose ${listed(GAME_IDS, "or")}.`);
    return { problems: problems.list() };
  }
  const file = settingsText(bytes, named, problems);
  const drawn = file && (named ? [named] : GAMES).find(({ textForm }) => textForm?.fits(file.text));
  if (drawn) {
    const level = drawn.textForm?.read(file);
    return { game: drawn, level: problems.failed ? undefined : level, problems: problems.list() };
  }
  const settings = file && parseJson(file);
  const matches = settings ? gamesFor(settings) : GAMES.filter((game) => game.readsFromFolder && isZip(bytes));
  const game = named ?? (matches.length === 1 ? matches[0] : undefined);
  if (settings && game && (matches.includes(game) || game.resembles?.(settings))) {
    const level = game.readLevel(settings);
    return { game, level: problems.failed ? undefined : level, problems: problems.list() };
  }
  // Text that is not JSON at all may be another program's layout, but an object with a slip in it is not.
  const isOtherFormat =
    bytes !== "too-large" && problems.list()[0]?.code === "json-syntax" && !bytes.includes(OPENING_BRACE);
  if (settings || isOtherFormat) explainLayout(matches, named, problems);
  return { game, problems: problems.list() };
}
