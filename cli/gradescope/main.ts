// The program in an autograder's zip. Its argument is Gradescope's folder, /autograder.

import { join } from "node:path";
import { inScratch } from "../agent/scratch.js";
import { EXIT, explain } from "../failure.js";
import { replaceFile } from "../files/write-files.js";
import { complain } from "../terminal/output.js";
import { autograde } from "./autograde.js";

async function main(root: string): Promise<void> {
  try {
    const results = await inScratch((home) => autograde(root, home));
    replaceFile(join(root, "results", "results.json"), `${JSON.stringify(results, null, 2)}\n`);
  } catch (error) {
    // No results.json is written, since any would count as a score and use an attempt.
    complain(`This submission has no score. ${explain(error)}`);
    process.exitCode = EXIT.failed;
  }
}

void main(process.argv[2] ?? "/autograder");
