import { join } from "node:path";
import { Challenge } from "../../lib/challenge/challenge.js";
import type { Config } from "../../lib/challenge/config/config.js";
import { answerPathOf } from "../../lib/challenge/entries/answer-path.js";
import type { Sender } from "../../lib/challenge/entries/senders.js";
import { isZipName } from "../../lib/challenge/folder/paths.js";
import type { OpenLevel } from "../../lib/challenge/levels/levels.js";
import { describeAmbiguousRule, EntrantDirectory, resolveNames } from "../../lib/challenge/marking/names.js";
import { readClassList } from "../../lib/lms/class-list.js";
import { moodleFolder } from "../../lib/lms/feedback-paths.js";
import {
  drawFileName,
  fileNameOf,
  filesFor,
  type HandoutRules,
  handoutPage,
  isHandedOut,
  type PlannedLevel,
} from "../../lib/pages/handout.js";
import { groupBy } from "../../lib/text/collections.js";
import { MAX_SHOWN_DRAWS } from "../../lib/text/limits.js";
import { counted, listed, printable, quote } from "../../lib/text/wording.js";
import { EXIT, type ExitStatus, Failure } from "../failure.js";
import { checkEntrantName } from "../files/entrant-name.js";
import { openArgument } from "../files/file-arguments.js";
import type { GameOptions } from "../files/judge-argument.js";
import { localChallenge } from "../files/local-challenge.js";
import { OutputFolder } from "../files/output-folder.js";
import { webAssets } from "../files/package-files.js";
import { gamesOf } from "../files/plugins.js";
import { checkZipTarget, type PackedFile, writeZip } from "../files/zip-file.js";
import { complain, say, showProblems } from "../terminal/output.js";
import { progressBar } from "../terminal/progress.js";

interface HandoutOptions extends GameOptions {
  out: string;
  entrant?: string;
  roster?: string;
  column?: string;
}

async function entrantsOf({ entrant, roster, column }: HandoutOptions): Promise<Sender[]> {
  if (roster === undefined) {
    if (entrant === undefined) throw new Failure("Say whose levels to write, with --entrant or --roster.");
    const name = entrant.trim().normalize("NFC");
    return [{ entrant: name, name }];
  }
  return openArgument(roster, "Nothing was handed out.", (bytes, problems) => readClassList(bytes, column, problems));
}

function planLevel(open: OpenLevel, { levels }: Challenge, config: Config): PlannedLevel {
  const fileName = fileNameOf(open);
  const answerPath = answerPathOf(open.id, levels, config, fileName);
  if (answerPath === undefined) {
    const remedy = `Add a name such as ${quote(`${open.id}.${open.program ? "py" : "txt"}`)} to "answers" in challenge.json.`;
    throw new Failure(`No file name was found that would count for ${quote(open.id)}. ${remedy}`, EXIT.invalid);
  }
  return { open, fileName, answerPath, isShown: isHandedOut(open, config) };
}

/** Puts each extension under its entrant's id, as marking will. */
function withOwnExtensions(config: Config, entrants: Sender[]): Config {
  const resolved = resolveNames(config, new EntrantDirectory(groupBy(entrants, ({ entrant }) => entrant)));
  for (const rule of resolved.ambiguousRules.filter(({ field }) => field === "extensions"))
    complain(printable(`${describeAmbiguousRule(rule)} No page shows that extension. Write the id instead.`));
  return resolved.config;
}

const fileCountOf = ({ open: { recipe, program }, isShown }: PlannedLevel): number =>
  recipe && program ? program.shown : Number(isShown);

/** Every name that a level's files can have. */
const namesOf = (level: PlannedLevel): string[] =>
  Array.from({ length: MAX_SHOWN_DRAWS }, (_, index) => drawFileName(level, index));

async function writeHandouts(
  out: string,
  pageName: string,
  levels: PlannedLevel[],
  entrants: Sender[],
  rules: HandoutRules,
): Promise<void> {
  const isZip = isZipName(out);
  const folderOf = ({ entrant, name, lms }: Sender) =>
    isZip && lms === "moodle" ? moodleFolder(name, entrant) : `${entrant}/`;
  const pathsOf = (names: string[]) => entrants.flatMap((sender) => names.map((name) => folderOf(sender) + name));
  const assets = webAssets();
  const bar = progressBar("Handing out");
  function* files(): Generator<PackedFile> {
    for (const sender of entrants) {
      for (const { name, content } of levels.flatMap((level) => filesFor(level, sender.entrant)))
        yield { path: folderOf(sender) + name, content };
      yield { path: folderOf(sender) + pageName, content: handoutPage(assets, levels, sender, rules) };
      bar.increment();
    }
  }
  bar.start(entrants.length, 0);
  try {
    if (isZip) return await writeZip(out, files());
    const folder = new OutputFolder(out, { source: "handouts" });
    const given = levels.flatMap((level) => namesOf(level).slice(0, fileCountOf(level)));
    const paths = pathsOf([...given, pageName]);
    // A level that has since been hidden must not be sent along from an earlier run.
    const hidden = new Set(pathsOf(levels.flatMap((level) => namesOf(level).slice(fileCountOf(level)))));
    folder.drop(folder.check(paths).filter((earlier) => hidden.has(earlier)));
    folder.extend(paths);
    for (const { path, content } of files()) folder.write(path, content);
  } finally {
    bar.stop();
  }
}

export async function handout(location: string, options: HandoutOptions): Promise<ExitStatus> {
  const { out } = options;
  const entrants = await entrantsOf(options);
  for (const { entrant } of entrants) checkEntrantName(entrant);
  if (isZipName(out)) checkZipTarget(out, "--out");
  const challenge = new Challenge(localChallenge(location, [], isZipName(out) ? {} : { out }), await gamesOf(options));
  const levels = await challenge.openLevels();
  const { config, problems } = await challenge.config();
  showProblems([...problems, ...levels.flatMap((level) => level.problems)], (file) => join(location, file));
  if (!config || levels.some(({ valid }) => !valid)) throw new Failure("Nothing was handed out.", EXIT.invalid);
  if (levels.length === 0) throw new Failure(`${location} has no level to hand out.`, EXIT.invalid);
  const planned = levels.map((level) => planLevel(level, challenge, config));
  const pageName = `${challenge.folder.name.replace(/^\.+/, "")}.html`;
  await writeHandouts(out, pageName, planned, entrants, { config, marking: withOwnExtensions(config, entrants) });
  const hidden = planned.filter((level) => fileCountOf(level) === 0).map(({ open }) => quote(open.id));
  const given = counted(planned.length - hidden.length, "level");
  say(printable(`Wrote ${pageName} and ${given} for ${counted(entrants.length, "entrant")} to ${out}.`));
  if (hidden.length > 0)
    say(printable(`Left out ${listed(hidden, "and")}, which may be secret. The page has only the task.`));
  if (planned.some(({ open, isShown }) => !isShown && !open.hasView && !open.recipe))
    say('To hand out a level that everybody shares, set "feedback": "replay" in challenge.json.');
  if (entrants[0]?.lms === "moodle" && !isZipName(out))
    say("For a zip that Moodle takes as feedback files, give --out a name that ends in .zip.");
  return EXIT.done;
}
