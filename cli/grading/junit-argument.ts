import { mkdirSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { JUNIT_OPENING, junitXml } from "../../lib/challenge/exports/junit.js";
import { resolveLinks } from "../files/paths.js";
import { checkReplaceableFile, type OutputKind } from "../files/replaceable.js";
import { replaceFile } from "../files/write-files.js";

const JUNIT_FILE: OutputKind = {
  flag: "--junit",
  name: "a JUnit file from an earlier grading",
  isIn: (text) => text.startsWith(JUNIT_OPENING),
};

export function openJunitArgument(location: string) {
  mkdirSync(dirname(resolve(location)), { recursive: true });
  checkReplaceableFile(location, JUNIT_FILE);
  return {
    write(...results: Parameters<typeof junitXml>): void {
      // The path is checked again, since a result file may have been written there meanwhile.
      checkReplaceableFile(location, JUNIT_FILE);
      replaceFile(resolveLinks(location), junitXml(...results));
    },
  };
}
