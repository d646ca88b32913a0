import { chmodSync, chownSync, cpSync, lchownSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { inPlace, type Launch, type Workspace } from "../agent/run-command.js";
import { cleanEnvironment, sandboxError, sandboxed } from "../agent/sandbox.js";
import { Failure } from "../failure.js";

/** The user `nobody` and its group. */
const NOBODY = 65_534;
const STICKY = 0o1000;

/** What the program must not see. The metadata holds earlier results, hidden ones included. */
const SECRETS = ["source", "results", "submission_metadata.json"];

function keepFromOthers(location: string, rights: number): void {
  chownSync(location, 0, 0);
  chmodSync(location, statSync(location).mode & 0o7777 & ~rights);
}

/** Gives a file or folder to the user `nobody`. Links are not followed, since one could lead to the levels. */
function handOver(location: string, isFolder: boolean): void {
  for (const item of isFolder ? readdirSync(location, { withFileTypes: true }) : [])
    handOver(join(location, item.name), item.isDirectory());
  lchownSync(location, NOBODY, NOBODY);
}

/** Runs a program as `nobody` where no sandbox is allowed. That keeps it from the levels, but not from the network. */
function asNobody(launch: Launch, root: string, home: string): Launch {
  if (process.getuid?.() !== 0)
    throw new Failure("The autograder must run as root, so that it can run the program as another user.");
  // Whoever may write to a folder may replace what is in it, unless it is sticky, like /tmp.
  if (!(statSync(root).mode & STICKY)) keepFromOthers(root, 0o022);
  for (const name of SECRETS) keepFromOthers(join(root, name), 0o077);
  handOver(home, true);
  return { ...launch, uid: NOBODY, gid: NOBODY };
}

/** Sets a student's program up to run on a copy of the submission, in the empty folder `home`. */
export function confine(root: string, home: string, mayUseNetwork: boolean): Workspace {
  cpSync(join(root, "submission"), home, { recursive: true, verbatimSymlinks: true });
  const launch = { cwd: home, env: { ...cleanEnvironment(), HOME: home } };
  const secrets = SECRETS.map((name) => join(root, name));
  const sandbox = { cwd: home, mounts: [{ source: home, target: home }], secrets };
  const failure = sandboxError(sandbox);
  if (!failure) return inPlace({ ...launch, wrapper: sandboxed(sandbox) });
  if (mayUseNetwork) return inPlace(asNobody(launch, root, home));
  throw new Failure(
    `The program cannot be kept off the network here, so it could send a hidden level to its author. ${failure} Set "feedback" to "replay", or accept that and make the autograder again with --trust-agent.`,
  );
}
