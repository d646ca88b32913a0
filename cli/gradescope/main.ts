// The program in an autograder's zip. Its argument is Gradescope's folder, /autograder.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PluginError } from "../../lib/engine/plugins/calls.js";
import { type GradescopeResults, resultsWith } from "../../lib/lms/gradescope/results.js";
import { explain } from "../failure.js";
import { replaceFile } from "../files/write-files.js";
import { autograde } from "./autograde.js";

function failed(error: unknown): GradescopeResults {
  console.error(error);
  const cause = error instanceof PluginError ? "The game's plug-in failed." : explain(error);
  return resultsWith(0, ["This submission could not be graded. Please tell your instructor.", cause]);
}

async function main(root: string): Promise<void> {
  const home = mkdtempSync(join(tmpdir(), "movejudge-"));
  const results = await autograde(root, home).catch(failed);
  replaceFile(join(root, "results", "results.json"), `${JSON.stringify(results, null, 2)}\n`);
  try {
    rmSync(home, { recursive: true, force: true });
  } catch {
    // Whatever a program left there, its grade stands.
  }
}

void main(process.argv[2] ?? "/autograder");
