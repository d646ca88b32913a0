import { chmodSync, chownSync, cpSync, lchownSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Program } from "../agent/run-program.js";
import { Failure } from "../failure.js";

/** The user `nobody` and its group. */
const NOBODY = 65_534;
const STICKY = 0o1000;

/** The metadata holds earlier results, the hidden ones too. */
const SECRETS = ["source", "results", "submission_metadata.json"];

function keepFromOthers(location: string, rights: number): void {
  chownSync(location, 0, 0);
  chmodSync(location, statSync(location).mode & 0o7777 & ~rights);
}

/** Never through a link, which could lead to the levels. */
function handOver(location: string, isFolder: boolean): void {
  for (const item of isFolder ? readdirSync(location, { withFileTypes: true }) : [])
    handOver(join(location, item.name), item.isDirectory());
  lchownSync(location, NOBODY, NOBODY);
}

/** Sets a student's program up to run as `nobody`, on a copy of the submission in the empty folder `home`. */
export function confine(program: Program, root: string, home: string): Program {
  if (process.getuid?.() !== 0)
    throw new Failure("The autograder must run as root, so that it can run the program as another user.");
  // Whoever may write to a folder may replace what is in it, unless it is sticky, like /tmp.
  if (!(statSync(root).mode & STICKY)) keepFromOthers(root, 0o022);
  for (const name of SECRETS) keepFromOthers(join(root, name), 0o077);
  cpSync(join(root, "submission"), home, { recursive: true, verbatimSymlinks: true });
  handOver(home, true);
  // The rest of the environment is the autograder's own business.
  const env = { PATH: process.env.PATH, HOME: home, LANG: "C.UTF-8" };
  return { ...program, cwd: home, env, uid: NOBODY, gid: NOBODY };
}
