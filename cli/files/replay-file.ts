import { statSync } from "node:fs";
import { basename } from "node:path";
import type { Judge } from "../../lib/engine/judge.js";
import type { NamedBytes } from "../../lib/formats/folder-document.js";
import { base64Of, renderPage } from "../../lib/pages/html.js";
import { MAX_MOVES_BYTES, MIB } from "../../lib/text/limits.js";
import { printable } from "../../lib/text/wording.js";
import { Failure } from "../failure.js";
import { complain } from "../terminal/output.js";
import { webAssets } from "./package-files.js";
import { behindLinks, checkReplaceable } from "./replaceable.js";
import { replaceFile } from "./write-files.js";

const isReplay = (text: string): boolean =>
  /^\s*<!doctype html>/i.test(text) && text.includes('<script type="application/json" id="data">{"view":"replay"');

export function checkReplayLocation(location: string, inputs: string[]): void {
  checkReplaceable(location, { flag: "--replay", name: "a replay", isIn: isReplay });
  if (statSync(location, { throwIfNoEntry: false })?.isFile() === false)
    throw new Failure(`--replay takes a file, but this is a pipe or a device: ${location}`);
  if (inputs.some((input) => behindLinks(input) === behindLinks(location)))
    throw new Failure("--replay would overwrite one of the files that it plays.");
}

export function writeReplay(location: string, { settings, loaded }: Judge, played: NamedBytes[]): void {
  if (played.reduce((size, { bytes }) => size + bytes.length, 0) > MAX_MOVES_BYTES) {
    throw new Failure(`One replay can hold ${MAX_MOVES_BYTES / MIB} MiB of moves files. Give it fewer.`);
  }
  if (!(settings instanceof Uint8Array) || played.length === 0) return void complain("There is nothing to replay.");
  // The page may be passed on, so it shows no more of a path than it takes to tell the files apart.
  const areNamesUnique = new Set(played.map(({ path }) => basename(path))).size === played.length;
  const files = played.map(({ path, bytes }) => ({
    name: areNamesUnique ? basename(path) : path,
    moves: base64Of(bytes),
  }));
  replaceFile(
    behindLinks(location),
    renderPage(
      webAssets(),
      { view: "replay", game: loaded.game?.id, settings: base64Of(settings), files },
      loaded.game ? [loaded.game] : [],
    ).html,
  );
  complain(`The replay is in ${printable(location)}`);
}
