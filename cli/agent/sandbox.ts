import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, dirname, isAbsolute, join } from "node:path";
import { BUBBLEWRAP } from "../../lib/sandbox/confine.js";
import { isWithin } from "../files/paths.js";

/** `source` on the host appears at `target`. */
export interface Mount {
  source: string;
  target: string;
}

/** What a confined process sees besides the system's files. All paths are absolute. */
export interface Sandbox {
  cwd: string;
  /** Files and folders that it may change. */
  mounts?: Mount[];
  /** Programs that it must be able to run, although they are not on the PATH. */
  tools?: string[];
  /** Paths that stay out of sight even if they lie among the system's files. */
  secrets?: string[];
}

const USR = ["bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "share", "local"];
const SYSTEM = ["/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store", ...USR.map((name) => `/usr/${name}`)];
/** The parts of /etc that are shown. The rest holds keys and passwords, which a sandbox started by root could read. */
const RUNTIME_SETTINGS = /^(?:alternatives|passwd|group|localtime|R|mono|perl|php|(?:ld\.so|java|python).*)$/;
/** The parts of an installation such as pyenv, nvm or conda that are shown. Its other files may hold credentials. */
const INSTALLED = ["bin", "shims", "lib", "lib64", "libexec", "include", "conf", "pyvenv.cfg"];
const PYENV = ["versions", "version", "plugins", "pyenv.d"];

const searchPath = (): string[] => (process.env.PATH ?? "").split(delimiter).filter((folder) => isAbsolute(folder));

export const isInstalled = (program: string): boolean => /^(?:bin|shims)$/.test(basename(dirname(program)));

/** The folders of the installations that the PATH and these tools lead to, also through links. */
function installations(tools: string[]): string[] {
  const onPath = searchPath().flatMap((folder) => [".", "python3", "node"].map((name) => `${folder}/${name}`));
  const programs = [...onPath, ...tools].filter((program) => existsSync(program));
  return [...programs, ...programs.map((program) => realpathSync(program))]
    .filter(isInstalled)
    .flatMap((program) => [...INSTALLED, ...PYENV].map((part) => join(dirname(dirname(program)), part)));
}

function readOnlyPaths(tools: string[]): string[] {
  const settings = readdirSync("/etc").flatMap((name) => (RUNTIME_SETTINGS.test(name) ? `/etc/${name}` : []));
  const paths = [...new Set([...SYSTEM, ...settings, ...installations(tools)])].filter((path) => existsSync(path));
  return paths.filter((path) => !paths.some((other) => other !== path && isWithin(path, other)));
}

/** Covers a secret wherever a read-only folder would show it. */
function masks(secret: string, readOnly: string[]): string[] {
  const cover = statSync(secret).isDirectory() ? ["--tmpfs"] : ["--ro-bind", "/dev/null"];
  return readOnly.flatMap((path) => {
    const real = realpathSync(path);
    return isWithin(secret, real) ? [...cover, path + secret.slice(real.length)] : [];
  });
}

/** The environment for a confined program. The caller's other variables are left out, as they may hold credentials. */
export const cleanEnvironment = (): NodeJS.ProcessEnv => ({
  PATH: searchPath().join(delimiter),
  HOME: homedir(),
  LANG: "C.UTF-8",
  PYENV_VERSION: process.env.PYENV_VERSION,
});

/**
 * The words to put before a command so that bubblewrap confines it. Spawn them with `cleanEnvironment()`. The command
 * has no network and sees no other process. All that it starts ends when it does, or when the caller does.
 */
export function sandboxed({ cwd, mounts = [], tools = [], secrets = [] }: Sandbox): string[] {
  const readOnly = readOnlyPaths(tools);
  return [
    BUBBLEWRAP,
    ["--dir", "/tmp", "--dir", homedir()],
    readOnly.flatMap((path) => ["--ro-bind", path, path]),
    secrets.filter((secret) => existsSync(secret)).flatMap((secret) => masks(realpathSync(secret), readOnly)),
    mounts.flatMap(({ source, target }) => ["--bind", source, target]),
    ["--dir", cwd, "--chdir", cwd, "--"],
  ].flat();
}

/** Why nothing can be run in this sandbox, if that is so. */
export function sandboxError(sandbox: Sandbox): string | undefined {
  if (process.platform !== "linux") return "That needs bubblewrap, which runs only on Linux.";
  const [file = "", ...args] = [...sandboxed(sandbox), "/bin/sh", "-c", ":"];
  const { error, status, stderr } = spawnSync(file, args, { env: cleanEnvironment(), encoding: "utf8" });
  if (error) return "Install bubblewrap (bwrap).";
  return status === 0 ? undefined : `Bubblewrap failed: ${stderr.trim()}.`;
}
