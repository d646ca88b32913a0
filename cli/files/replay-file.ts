import { resolve } from "node:path";
import type { Judge } from "../../lib/engine/judge.js";
import type { NamedBytes } from "../../lib/formats/folder-document.js";
import { base64Of, renderPage } from "../../lib/pages/html.js";
import type { Reviews } from "../../lib/pages/replay-data.js";
import { reviewsOf } from "../../lib/pages/reviews.js";
import { MAX_MOVES_BYTES, MIB } from "../../lib/text/limits.js";
import { printable } from "../../lib/text/wording.js";
import { Failure } from "../failure.js";
import { complain } from "../terminal/output.js";
import { webAssets } from "./package-files.js";
import { resolveLinks } from "./paths.js";
import { checkReplaceableFile } from "./replaceable.js";
import { replaceFile } from "./write-files.js";

const isReplay = (text: string): boolean =>
  /^\s*<!doctype html>/i.test(text) && text.includes('<script type="application/json" id="data">{"view":"replay"');

export function checkReplayLocation(location: string, inputs: string[]): void {
  checkReplaceableFile(location, { flag: "--replay", name: "a replay", isIn: isReplay });
  if (inputs.some((input) => resolveLinks(input) === resolveLinks(location)))
    throw new Failure("--replay would overwrite one of the files that it plays.");
}

/** Shortens paths to what tells the files apart, since the page may be shared and should not reveal local folders. */
function namesOf(paths: string[]): string[] {
  const parts = paths.map((path) => resolve(path).split(/[\\/]/).slice(1));
  const distinct = new Set(parts.map((each) => each.join("/"))).size;
  for (let depth = 1; ; depth++) {
    const names = parts.map((each) => each.slice(-depth).join("/"));
    if (new Set(names).size === distinct) return names;
  }
}

const MAX_REVIEWED_RUNS = 100;

function reviewsIn(judge: Judge, bytes: Uint8Array): Reviews | undefined {
  const reading = judge.read(bytes);
  const { runs } = reading.play().report;
  return reviewsOf(reading, runs, [...runs.slice(0, MAX_REVIEWED_RUNS).keys()]);
}

/** With `analyse`, the page marks first mistakes and offers shortest routes. */
export function writeReplay(location: string, judge: Judge, played: NamedBytes[], analyse = false): void {
  const { settings, loaded } = judge;
  if (played.reduce((size, { bytes }) => size + bytes.length, 0) > MAX_MOVES_BYTES) {
    throw new Failure(`One replay can hold ${MAX_MOVES_BYTES / MIB} MiB of moves files. Give it fewer.`);
  }
  if (!(settings instanceof Uint8Array) || played.length === 0) return void complain("There is nothing to replay.");
  const names = namesOf(played.map(({ path }) => path));
  const { id: game, hasView } = loaded.game ?? {};
  const files = played.map(({ bytes }, index) => ({
    name: names[index] as string,
    moves: base64Of(bytes),
    recorded: hasView ? judge.read(bytes).record() : undefined,
    reviews: analyse && !hasView ? reviewsIn(judge, bytes) : undefined,
  }));
  replaceFile(
    resolveLinks(location),
    renderPage(
      webAssets(),
      { view: "replay", game, settings: hasView ? "" : base64Of(settings), files },
      loaded.game && !hasView ? [loaded.game] : [],
    ).html,
  );
  complain(`The replay is in ${printable(location)}`);
}
