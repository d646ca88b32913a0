// Tells a program's own failure from one that this machine may have caused, which must not become a 0.
import { quote } from "../../lib/text/wording.js";
import { Failure } from "../failure.js";
import { NoVerdict, type Runner } from "./run-command.js";

const NOT_FOUND =
  /^(?:\S*sh|make(?:\[\d+\])?|\S*env): (?:(?:line )?\d+: )?(?:exec: )?['‘]?([\w/][\w./+-]*)['’]?: (?:(?:command )?not found|No such file or directory)$/gm;
const FIRST_WORDS = /(?:^|[;&|(\n]|\b(?:then|else|do|exec) )\s*(?:\w+=\S*\s+)*["']?([\w./+-]+)/g;

/** The programs that a shell or `make` says it could not find. A relative path is the entrant's own to provide. */
const missingTools = (stderr: Buffer): string[] =>
  Array.from(stderr.toString().matchAll(NOT_FOUND), ([, tool = ""]) => tool).filter(
    (tool) => (tool.startsWith("/") || !tool.includes("/")) && !/\.(?:sh|py)$/.test(tool),
  );

/**
 * Stops the grading if the organiser's command starts a tool that is missing. In a class, it also withholds the verdict
 * on a crash when the entrant's own scripts miss a tool, or when files of theirs are `lacking`.
 */
export const checkingCauses =
  (run: Runner, lacking?: string[]): Runner =>
  async (step) => {
    const result = await run(step);
    if (result.ending !== "crashed") return result;
    const tools = missingTools(result.stderr);
    const started = Array.from(step.command.matchAll(FIRST_WORDS), ([, word]) => word);
    for (const tool of tools.filter((each) => started.includes(each))) {
      // The shell is asked, since a program can print anything.
      const { failure } = await run({ command: `command -v ${tool}`, seconds: step.seconds });
      if (failure)
        throw new Failure(`${quote(tool)} was not found, so nothing was graded. Install it, or put it on the PATH.`);
    }
    const [missing] = lacking ? [...lacking, ...tools] : [];
    if (missing === undefined) return result;
    throw new NoVerdict(`${result.failure} That may be because ${quote(missing)} is missing or could not be unpacked.`);
  };
