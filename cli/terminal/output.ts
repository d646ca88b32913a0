import { fstatSync } from "node:fs";
import { problemText } from "../../lib/engine/report/text.js";
import type { Problem } from "../../lib/text/problems.js";

const hasColour = (stream: NodeJS.WriteStream): boolean =>
  stream.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== "dumb";

/** `style` is an SGR parameter, such as `1;31` for bold red. */
export const paint = (text: string, style: string | undefined, stream: NodeJS.WriteStream = process.stdout): string =>
  style && hasColour(stream) ? `\x1b[${style}m${text}\x1b[0m` : text;

export const say = (line = ""): void => void process.stdout.write(`${line}\n`);

export const complain = (line: string): void => void process.stderr.write(`${line}\n`);

/** Whether standard output and standard error end in one terminal, file or pipe, where a problem in both shows twice. */
export function isOneScreen(): boolean {
  if (process.stdout.isTTY && process.stderr.isTTY) return true;
  const [output, errors] = [fstatSync(1), fstatSync(2)];
  // Windows gives every pipe the number 0.
  return output.ino !== 0 && output.ino === errors.ino && output.dev === errors.dev;
}

/** `nameOf` turns a problem's `file` into the name that the user knows it by. */
export function showProblems(problems: readonly Problem[], nameOf = (file: string) => file): void {
  for (const problem of problems) {
    const label = paint(`${problem.severity}:`, problem.severity === "error" ? "1;31" : "1;33", process.stderr);
    complain(`${label} ${problemText(problem, nameOf(problem.file))}`);
  }
}
