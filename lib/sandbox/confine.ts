// Confines the child process, in case a program escapes from WebAssembly. It holds no secret and can reach very little.
import { type SpawnOptionsWithoutStdio, spawnSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { delimiter, isAbsolute, join, normalize } from "node:path";

const NOBODY = 65_534;

/**
 * The start of a bubblewrap command. What it runs has no network and no files, and sees no other process. All that it
 * starts ends when it does, or when the caller does.
 */
export const BUBBLEWRAP = [
  ["bwrap", "--unshare-all", "--unshare-user", "--die-with-parent", "--new-session"],
  ["--uid", `${NOBODY}`, "--gid", `${NOBODY}`, "--cap-drop", "ALL", "--proc", "/proc", "--dev", "/dev"],
].flat();

export interface Command {
  file: string;
  args: string[];
  options: SpawnOptionsWithoutStdio;
}

/** The arguments to put before Node's, and the user to run them as. */
interface Confinement {
  prefix: string[];
  uid?: number;
  gid?: number;
}

/** Node itself, its shared libraries, and the parts of it that Debian keeps in files of their own. */
function nodeFiles(): string[] {
  // A report would otherwise look up the name of each open socket's peer.
  Object.assign(process.report, { excludeNetwork: true });
  const { sharedObjects } = process.report.getReport() as { sharedObjects: string[] };
  const libraries = sharedObjects.filter((path) => isAbsolute(path) && !path.endsWith(".node")).map(normalize);
  return [process.execPath, ...libraries, "/etc/ld.so.cache", "/usr/share/nodejs"];
}

/** Bubblewrap, with only Node and this folder in sight. The child has no PATH, so bubblewrap is looked up here. */
function bubblewrap(folder: string): Confinement[] {
  const [name = "", ...flags] = BUBBLEWRAP;
  const candidates = (process.env.PATH ?? "").split(delimiter).map((each) => join(each, name));
  const file = candidates.find((path) => isAbsolute(path) && existsSync(path));
  if (!file) return [];
  const mounts = [...nodeFiles(), folder].flatMap((path) => ["--ro-bind-try", path, path]);
  return [{ prefix: [file, ...flags, ...mounts, "--remount-ro", "/", "--remount-ro", "/dev", "--"] }];
}

/** A container such as Gradescope's may allow no sandbox, but starts us as root, whose files another user cannot read. */
const anotherUser = (): Confinement[] => (process.getuid?.() === 0 ? [{ prefix: [], uid: NOBODY, gid: NOBODY }] : []);

/** Node's permission model, under which it reads only this folder, writes nothing and starts no process. */
const permissions = (folder: string): string[] => [
  process.allowedNodeEnvironmentFlags.has("--permission") ? "--permission" : "--experimental-permission",
  `--allow-fs-read=${join(folder, "*")}`,
  "--allow-worker",
  "--no-warnings",
];

/** The command that runs the child in the folder of the runtimes, in the strongest confinement that works here. */
export function childCommand(runtimes: string): Command {
  const folder = realpathSync(runtimes);
  const child = join(folder, "child.mjs");
  // Some builds of Node cannot start without this variable.
  const env = { LD_LIBRARY_PATH: process.env.LD_LIBRARY_PATH };
  const commandOf = ({ prefix, ...user }: Confinement, ...args: string[]): Command => {
    const [file = "", ...rest] = [...prefix, process.execPath, ...args];
    // Node 24 lets a thread read all that lies under the working folder.
    return { file, args: rest, options: { ...user, env, cwd: folder, windowsHide: true } };
  };
  const works = (confinement: Confinement) => {
    const { file, args, options } = commandOf(confinement, "--check", child);
    return spawnSync(file, args, options).status === 0;
  };
  const confinement = [...bubblewrap(folder), ...anotherUser()].find(works) ?? { prefix: [] };
  return commandOf(confinement, ...permissions(folder), child);
}
