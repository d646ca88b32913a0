import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { type BuildFailure, buildSync } from "esbuild";
import type { Game } from "../engine/game.js";
import { messageOf } from "../engine/plugins/calls.js";
import { BUNDLE_NAME, withGames } from "../engine/plugins/game.js";
import { gameOfBundle } from "../engine/plugins/node.js";

/** `defineGame` only adds types, so a bundle needs none of the package. */
const STAND_IN = "data:text/javascript,export const defineGame=(game)=>game";

function causeOf({ errors: [first] }: BuildFailure): string {
  const place = first?.location ? `${first.location.file}, line ${first.location.line}: ` : "";
  const isNodes = first?.notes.some(({ text }) => text.includes("built into node"));
  return `${place}${first?.text}.${isNodes ? " A plug-in also runs in a browser, so it cannot use Node's own modules." : ""}`;
}

/** A plug-in and all that it imports as one script, which Node, a Lambda and a browser run alike. It holds no path. */
function bundlePlugin(location: string): string {
  if (!existsSync(location)) throw new Error("There is no such file.");
  try {
    const { outputFiles } = buildSync({
      entryPoints: [resolve(location)],
      absWorkingDir: dirname(resolve(location)),
      alias: { movejudge: STAND_IN },
      bundle: true,
      format: "iife",
      globalName: BUNDLE_NAME,
      target: "es2022",
      minifyWhitespace: true,
      legalComments: "none",
      logLevel: "silent",
      write: false,
    });
    return outputFiles[0]?.text ?? "";
  } catch (error) {
    throw error instanceof Error && "errors" in error ? new Error(causeOf(error as BuildFailure)) : error;
  }
}

/** Some games, and those in the plug-ins' files. */
export const loadPlugins = (builtIn: readonly Game[], locations: readonly string[]): readonly Game[] =>
  locations.reduce((games, location) => {
    try {
      const game = gameOfBundle(bundlePlugin(location));
      return games.some(({ code }) => code === game.code) ? games : withGames(games, [game]);
    } catch (cause) {
      throw new Error(`The plug-in ${location} could not be loaded. ${messageOf(cause)}`, { cause });
    }
  }, builtIn);
