// Runs plug-ins in Node under a timeout, so that one that never returns causes an error and not a hang.
import { createContext, Script } from "node:vm";
import type { Game } from "../game.js";
import type { Timer } from "./calls.js";
import { BUNDLE_NAME, gameOf, withGames } from "./game.js";
import type { Plugin } from "./plugin.js";

let runner: { script: Script; context: { work?(): void } } | undefined;

const timer: Timer = (work, timeout) => {
  runner ??= { script: new Script("work()"), context: createContext() };
  runner.context.work = work;
  try {
    runner.script.runInContext(runner.context, { timeout, displayErrors: false });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException)?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return false;
    throw error;
  } finally {
    runner.context.work = undefined;
  }
};

const LOADING_MS = 10_000;

export const gameOfPlugin = (plugin: Plugin): Game => gameOf(plugin, { timer });

/** Loads a plug-in's bundle. There is no sandbox: it runs with the rights of this process. */
export function gameOfBundle(code: string): Game {
  const script = new Script(`(() => {"use strict";${code}\nreturn ${BUNDLE_NAME}.default})()`, { filename: "plug-in" });
  return gameOf(script.runInThisContext({ timeout: LOADING_MS, displayErrors: false }), { code, timer });
}

/** The plug-ins among these games as text, which another thread or machine loads with `withBundles`. */
export const bundlesOf = (games: readonly Game[]): string[] => games.flatMap(({ code }) => code ?? []);

export const withBundles = (builtIn: readonly Game[], bundles: readonly string[]): readonly Game[] =>
  withGames(builtIn, bundles.map(gameOfBundle));
