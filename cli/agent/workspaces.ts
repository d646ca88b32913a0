// The two workspaces of `grade --agent`: the files that one entrant's command names, and a submission in a class.

import { readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, parse } from "node:path";
import { quote } from "../../lib/text/wording.js";
import { Failure } from "../failure.js";
import { isWithin } from "../files/paths.js";
import { ownFiles, pathsIn, type Secrets } from "./own-files.js";
import { type NativeProgram, runCommand, type Workspace } from "./run-command.js";
import { cleanEnvironment, isInstalled, type Mount, type Sandbox, sandboxError, sandboxed } from "./sandbox.js";
import { copiesOf, inScratch, onCopies } from "./scratch.js";
import type { Submission } from "./submissions.js";
import { unpack } from "./unpack.js";

const TRUST = "To run it with all your rights instead, add --trust-agent.";
/** Where a submission lies in its sandbox, so that a compiler's messages name no folder of the host's. */
const SUBMISSION = "/submission";

const commandsOf = ({ build, command }: NativeProgram): string => (build ? `${build}\n${command}` : command);

function checkedSandbox(commands: string, cwd: string, { places, rules }: Secrets): Sandbox {
  const sandbox = { cwd, tools: pathsIn(commands, cwd).filter(isInstalled), secrets: [...places, ...rules] };
  const failure = /^\s*(?:docker|podman)\s/m.test(commands)
    ? "A container cannot be started from a sandbox."
    : sandboxError(sandbox);
  if (failure) throw new Failure(`The program cannot be confined here, so it was not run. ${failure} ${TRUST}`);
  return sandbox;
}

const inSandbox = (sandbox: Sandbox, files: Mount[]) =>
  onCopies(files, (mounts, step) =>
    runCommand({ wrapper: sandboxed({ ...sandbox, mounts }), env: cleanEnvironment() }, step),
  );

/** Finds a file or folder that the program's error messages name, and that was left out of its sandbox. */
function missedFile(stderr: string, own: string[], cwd: string, { places }: Secrets): string | undefined {
  const words = new Set(stderr.split(/[\s"'`/:,()]+/));
  return [...new Set([cwd, ...own.map((path) => dirname(path)).filter((folder) => isWithin(folder, cwd))])]
    .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
    .filter((path) => ![...own, ...places].some((known) => isWithin(known, path) || isWithin(path, known)))
    .find((path) => words.has(basename(path)) || words.has(parse(path).name));
}

/** Confines one entrant's program to its own files. A failure that the sandbox may have caused stops the grading. */
export function entrantWorkspace(program: NativeProgram, entrant: string, secrets: Secrets): Workspace {
  const cwd = realpathSync(".");
  const sandbox = checkedSandbox(commandsOf(program), cwd, secrets);
  const own = ownFiles(commandsOf(program), cwd, entrant, secrets);
  const check = (stderr: string) => {
    const missed = missedFile(stderr, own, cwd, secrets);
    if (missed) {
      throw new Failure(
        `The program failed, perhaps for lack of ${quote(basename(missed))}, which is not among its own files. Nothing was graded. Give it a folder of its own, as in --agent "cd ada && python3 planner.py". ${TRUST}`,
      );
    }
    const [unstarted] = /^(?:bwrap: .*|\/bin\/sh: .*not found)$/m.exec(stderr) ?? [];
    if (unstarted) throw new Failure(`The program could not be started, so nothing was graded. ${unstarted}. ${TRUST}`);
  };
  return (work) =>
    inScratch((scratch) => {
      const run = inSandbox(sandbox, copiesOf(own.map(asMount), scratch));
      return work(async (step) => {
        const result = await run(step);
        if (result.failure) check(result.stderr.toString());
        return result;
      });
    });
}

const asMount = (path: string): Mount => ({ source: realpathSync(path), target: path });

/** The organiser's own files that the commands name by their full paths, such as a library on Java's class path. */
const organisersFiles = (commands: string, { places, rules }: Secrets): Mount[] =>
  [...new Set(pathsIn(commands.replace(/[:=]/g, " "), SUBMISSION))]
    .filter((path) => statSync(path).isFile() && !isInstalled(path) && !isWithin(path, "/usr"))
    .map(asMount)
    .filter(({ source }) => ![...places, ...rules].some((secret) => isWithin(source, secret)));

/** Gives each submission of a class a workspace that holds no other's files. Without `secrets` it is not confined. */
export function classWorkspaces(program: NativeProgram, secrets?: Secrets): (submission: Submission) => Workspace {
  const commands = commandsOf(program);
  const sandbox = secrets && checkedSandbox(commands, SUBMISSION, secrets);
  const shared = secrets ? organisersFiles(commands, secrets) : [];
  return (submission) => (work) =>
    inScratch(async (scratch) => {
      const own = { source: join(scratch, "own"), target: SUBMISSION };
      const start = await unpack(submission.files, own.source, commands);
      await work(
        sandbox
          ? inSandbox({ ...sandbox, cwd: join(SUBMISSION, start) }, [own, ...copiesOf(shared, scratch)])
          : onCopies([own], ([copy = own], step) => runCommand({ cwd: join(copy.source, start) }, step)),
      );
    });
}
