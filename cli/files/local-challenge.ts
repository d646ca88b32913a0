import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, join, relative, resolve, sep } from "node:path";
import type { ChallengeFolder } from "../../lib/challenge/folder/files.js";
import { isLevelFolder } from "../../lib/challenge/folder/layout.js";
import { isZipName } from "../../lib/challenge/folder/paths.js";
import { RESCORE_MARKER } from "../../lib/service/store/inbox.js";
import { Failure } from "../failure.js";
import { fileAt, type LocalFile, listFolder, MANIFEST, readerOf } from "./local-files.js";
import { isWithin, resolveLinks } from "./paths.js";

/** Refuses an output folder that holds levels or entries, since nothing in it is graded. */
function checkOutput(flag: string, out: string, root: string, batches: string[]): void {
  const output = resolveLinks(out);
  if (![root, ...batches].some((input) => isWithin(output, input))) return;
  const isInUse =
    existsSync(output) &&
    !existsSync(join(output, MANIFEST)) &&
    readdirSync(output).some((name) => !name.startsWith("."));
  const [top = "", ...below] = relative(root, output).split(sep);
  const isInLayout = isLevelFolder(top) || /^(?:entries|batches)$/i.test(top);
  if ([root, ...batches].includes(output) || (isInLayout && below.length === 0) || isInUse) {
    throw new Failure(`${flag} needs a folder of its own, apart from the levels and entries.`);
  }
}

/** A batch named on the command line counts as if it lay in `batches/`. */
function mount(location: string, files: LocalFile[], outputFolder?: string): LocalFile[] {
  const isFolder = statSync(location).isDirectory();
  // A name like that of a hidden file or a README gets a prefix, or the batch would be skipped.
  const given = basename(resolve(location)).replace(/^(?=\.|readme)/i, "_");
  const stem = isZipName(given) ? given.slice(0, -".zip".length) : given;
  const real = realpathSync(location);
  const others = files.filter((file) => !isWithin(file.location, real));
  for (let copy = 1; ; copy++) {
    const path = `batches/${stem}${copy > 1 ? `-${copy}` : ""}${isFolder ? "/" : ".zip"}`;
    if (others.some((file) => file.path.startsWith(path))) continue;
    return [...others, ...(isFolder ? listFolder(real, path, outputFolder) : [fileAt(real, path)])];
  }
}

/** Where `localChallenge` put these batches, such as `batches/submissions.zip/`. */
export const mountPoints = ({ files }: ChallengeFolder, batches: string[]): string[] =>
  batches.flatMap((batch) => {
    const real = realpathSync(batch);
    const file = files.find((each) => isWithin((each as LocalFile).location, real));
    return file ? `${file.path.split("/", 2).join("/")}/` : [];
  });

type FileOption = "out" | "feedback" | "gradebook" | "times" | "junit" | "store";

/** Lists a challenge folder on disk, with any extra batches, and without the command's own input and output files. */
export function localChallenge(
  location: string,
  batches: string[] = [],
  { out, feedback, gradebook, times, junit, store }: Partial<Record<FileOption, string>> = {},
): ChallengeFolder {
  if (!statSync(location).isDirectory()) throw new Failure(`This is a file, not a challenge folder: ${location}`);
  const root = realpathSync(location);
  const around = batches.find((batch) => isWithin(root, realpathSync(batch)));
  if (around) throw new Failure(`A batch holds only entries, but this one holds the challenge itself: ${around}`);
  const realBatches = batches.map((batch) => realpathSync(batch));
  if (out) checkOutput("--out", out, root, realBatches);
  if (feedback && !isZipName(feedback)) checkOutput("--feedback", feedback, root, realBatches);
  const [outputFolder, ...inputs] = [out, feedback, gradebook, times, junit, store].map((path) =>
    path && existsSync(path) ? realpathSync(path) : undefined,
  );
  if (inputs.includes(root)) throw new Failure("The challenge folder cannot also be the store or the gradebook.");
  const ignored = inputs.flatMap((input) => (input && !isWithin(root, input) ? [input] : []));
  const files = batches
    .reduce((listed, batch) => mount(batch, listed, outputFolder), listFolder(location, "", outputFolder))
    .filter((file) => file.path !== RESCORE_MARKER && !ignored.some((input) => isWithin(file.location, input)));
  return { name: basename(resolve(location)), files, read: readerOf(files) };
}
