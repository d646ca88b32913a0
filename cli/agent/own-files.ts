import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, dirname, extname, join, parse, resolve, sep } from "node:path";
import { identityOf } from "../../lib/text/identity.js";
import { isWithin } from "../files/paths.js";
import { isInstalled } from "./sandbox.js";

/** Real paths that a program must not see. */
export interface Secrets {
  /** The challenge, its batches, the results and so on. The entrant's own program may lie in one of them. */
  places: string[];
  /** The levels and challenge.json, which are never a program's own. */
  rules: string[];
}

const SHELL_WORD = /"([^"]*)"|'([^']*)'|([^\s"';&|<>()]+)/g;

/** The files and folders that a shell command names, other than the kernel's. */
export function pathsIn(command: string, cwd: string): string[] {
  const words = Array.from(command.matchAll(SHELL_WORD), (match) => match.slice(1).join(""));
  return words
    .filter(Boolean)
    .map((word) => resolve(cwd, word.replace(/^(?:~|\$HOME)(?=\/)/, homedir()).replace(/^\$PWD(?=\/)/, cwd)))
    .filter((path) => existsSync(path) && !/^\/(?:dev|proc|sys|etc|run)(?:\/|$)/.test(path));
}

const isFolder = (path: string): boolean => statSync(path).isDirectory();

/** The files and folders that belong to the program which this command runs. */
export function ownFiles(command: string, cwd: string, entrant: string, { places, rules }: Secrets): string[] {
  const isTheirs = (name: string) => [name, parse(name).name].map(identityOf).includes(identityOf(entrant));
  const isShared = (folder: string) => [...places, homedir(), tmpdir()].some((place) => isWithin(place, folder));
  const placeOf = (path: string) => places.find((place) => isWithin(realpathSync(path), place));
  const isAllowed = (path: string) => {
    const real = realpathSync(path);
    const place = placeOf(path);
    if (rules.some((rule) => isWithin(rule, real))) return false;
    if (place === undefined) return !isShared(real);
    return real.slice(place.length).split(sep).some(isTheirs) || (dirname(real) === cwd && statSync(real).isFile());
  };
  const withNeighbours = (path: string): string[] => {
    const folder = dirname(path);
    if (isFolder(path)) return [path];
    // A file named after the entrant is taken alone, since its folder may hold the other entrants' programs.
    if (isTheirs(basename(path)) && !isTheirs(basename(folder))) return [path];
    if (isAllowed(folder)) return [folder];
    if (placeOf(path) || extname(path) === "") return [path];
    const modules = readdirSync(folder).filter((name) => extname(name) === extname(path));
    return modules.map((name) => join(folder, name)).filter((each) => existsSync(each) && !placeOf(each));
  };
  const isTool = (path: string) => isInstalled(path) && !isWithin(path, cwd);
  const named = pathsIn(command, cwd).filter((path) => !isTool(path) && isAllowed(path));
  const isInCwd = named.some((path) => isWithin(path, cwd));
  const own = [...new Set([...named.flatMap(withNeighbours), ...(isInCwd ? [] : [cwd])])].filter(isAllowed);
  return own.filter((path) => !own.some((other) => other !== path && isWithin(path, other)));
}
