import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Metafile } from "esbuild";

/** The source files of some bundles. */
export const inputsOf = (...builds: { metafile: Metafile }[]): string[] =>
  builds.flatMap(({ metafile }) => Object.keys(metafile.inputs));

/** Saves the licences of the packages that a bundle holds, which must travel with it. */
export function writeNotices(path: string, inputs: string[]): void {
  const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []));
  const notices = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
    return `${name} ${version}\n\n${file ? readFileSync(join(folder, file), "utf8").trim() : license}\n`;
  });
  writeFileSync(path, notices.join(`\n${"-".repeat(80)}\n\n`));
}
