import type { Writable } from "node:stream";
import type { Judge } from "../../lib/engine/judge.js";
import { programInput } from "../../lib/programs/input.js";
import type { Execution } from "../../lib/programs/program.js";
import { Dialogue } from "../../lib/sandbox/dialogue.js";
import { Halt } from "../../lib/sandbox/runtime.js";
import { LimitedStreams, MAX_UNREAD_BYTES } from "../../lib/sandbox/streams.js";
import { KEPT_ERROR_BYTES } from "../../lib/text/limits.js";
import type { CommandResult, Step } from "./run-command.js";

const NOTHING = new Uint8Array();

/** Runs a native program on one draw, with a sandboxed program's limit on output and its episodes. It counts no fuel. */
export async function runOnDraw(
  run: (step: Pick<Step, "input" | "listen">) => Promise<CommandResult>,
  judge: Judge,
  isInteractive: boolean,
): Promise<Execution> {
  const dialogue = isInteractive ? new Dialogue(judge) : undefined;
  const input = dialogue ? (dialogue.opening ?? NOTHING) : Buffer.from(programInput(judge));
  let observations: Writable | undefined;
  const answer = (line: string) => {
    const next = dialogue?.answer(line);
    if (next && (observations?.writableLength ?? 0) < MAX_UNREAD_BYTES) observations?.write(next);
    return next && NOTHING;
  };
  const streams = new LimitedStreams(NOTHING, dialogue && answer);
  const listen = (output: Buffer, stdin?: Writable) => {
    observations = stdin;
    try {
      streams.write("output", output);
      return true;
    } catch (error) {
      if (error instanceof Halt) return false;
      throw error;
    }
  };
  const { ending, output, stderr } = await run({ input, listen: dialogue && listen });
  if (!dialogue) listen(output);
  const execution = { ...streams.finish({ ending, fuel: 0 }), errors: stderr.subarray(-KEPT_ERROR_BYTES).toString() };
  return dialogue ? dialogue.finish(execution) : execution;
}
