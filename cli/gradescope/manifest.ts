import type { NativeProgram } from "../agent/run-command.js";

export const MANIFEST_FILE = "autograder.json";
export const CHALLENGE_FOLDER = "challenge";
export const RUNTIMES_FOLDER = "runtimes";

/** The autograder's own settings, which its zip holds beside the challenge. */
export interface Manifest {
  /** The name of the challenge's folder, which is its default title. */
  name: string;
  /** The plug-ins, each bundled into one script. */
  plugins: string[];
  program?: NativeProgram;
  /** Whether the program may be run on hidden levels even if it cannot be kept off the network. */
  trustAgent?: boolean;
}
