import { folderDocument } from "../formats/folder-document.js";
import { hasField } from "../formats/json/fields.js";
import { parseJson } from "../formats/json/parser.js";
import type { JsonValue } from "../formats/json/value.js";
import { isReadFromFolder } from "../formats/system-files.js";
import { unzipSettings } from "../formats/zip/unzip.js";
import { kindBySignature, ZIP } from "../text/binary-kinds.js";
import { readText } from "../text/decode.js";
import { MAX_SETTINGS_BYTES, MIB } from "../text/limits.js";
import { type Problem, Problems } from "../text/problems.js";
import type { TextFile } from "../text/text-file.js";
import { listed, quote } from "../text/wording.js";
import type { Game, Level } from "./game.js";

export interface LoadedLevel {
  /** Missing when it could not be detected. */
  game?: Game;
  /** Missing when the settings are invalid. */
  level?: Level;
  problems: Problem[];
}

const OPENING_BRACE = 0x7b;

const idsOf = (games: readonly Game[]): string[] => games.map(({ id }) => id);

function gamesFor(settings: JsonValue, games: readonly Game[]): Game[] {
  const sure = games.filter((game) => hasField(settings, game.tellTaleFields));
  return sure.length > 0 ? sure : games.filter((game) => game.resembles?.(settings)).slice(0, 1);
}

/** A file's bytes, or word that it was too large to fetch. */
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

function explainLayout(games: readonly Game[], matches: Game[], named: Game | undefined, problems: Problems): void {
  const ids = listed(idsOf(matches), "and");
  if (named) {
    const other = matches.length > 0 ? ` They look like settings for ${ids}.` : "";
    problems.error("unknown-layout", `These are not ${named.id} settings.${other} The layout is ${named.layout}`);
  } else {
    const cause = matches.length > 0 ? `The settings mix fields of ${ids}.` : "The settings fit none of the games.";
    const remedy =
      matches.length > 0
        ? "Choose one with --game."
        : `To see a layout, give --game with ${listed(idsOf(games), "or")}.`;
    problems.error("unknown-game", `${cause} ${remedy}`);
  }
}

/** Reads settings for the named game, or for the one that their fields point to. */
export function loadLevel(bytes: Settings, games: readonly Game[], gameId?: string): LoadedLevel {
  const problems = new Problems("settings");
  const named = games.find(({ id }) => id === gameId);
  if (gameId !== undefined && !named) {
    problems.error("unknown-game", `There is no game ${quote(gameId)}. Choose ${listed(idsOf(games), "or")}.`);
    return { problems: problems.list() };
  }
  const file = settingsText(bytes, named, problems);
  const drawn = file && (named ? [named] : games).find(({ textForm }) => textForm?.fits(file.text));
  if (drawn) {
    const level = drawn.textForm?.read(file).value;
    return { game: drawn, level, problems: problems.list() };
  }
  const settings = file && parseJson(file);
  const matches = settings ? gamesFor(settings, games) : games.filter((game) => game.takesFolders && isZip(bytes));
  const game = named ?? (matches.length === 1 ? matches[0] : undefined);
  if (settings && game && (matches.includes(game) || game.resembles?.(settings))) {
    const level = game.readLevel(settings).value;
    return { game, level, problems: problems.list() };
  }
  // Text that is not JSON at all may be another program's layout, but an object with a slip in it is not.
  const isOtherFormat =
    bytes !== "too-large" && problems.list()[0]?.code === "json-syntax" && !bytes.includes(OPENING_BRACE);
  if (settings || isOtherFormat) explainLayout(games, matches, named, problems);
  return { game, problems: problems.list() };
}
