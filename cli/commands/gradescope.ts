import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Challenge } from "../../lib/challenge/challenge.js";
import { NO_LEVELS } from "../../lib/challenge/exports/status.js";
import { isConfig } from "../../lib/challenge/folder/layout.js";
import { exact } from "../../lib/challenge/marking/fraction.js";
import { bundlesOf } from "../../lib/engine/plugins/node.js";
import { counted, printable } from "../../lib/text/wording.js";
import { type AgentOptions, nativeProgramOf } from "../agent/agent-argument.js";
import { EXIT, type ExitStatus, Failure } from "../failure.js";
import type { GameOptions } from "../files/judge-argument.js";
import { localChallenge } from "../files/local-challenge.js";
import { listFolder } from "../files/local-files.js";
import { inPackage, runtimesFolder } from "../files/package-files.js";
import { isWithin, resolveLinks } from "../files/paths.js";
import { gamesOf } from "../files/plugins.js";
import { checkZipTarget, type PackedFile, writeZip } from "../files/zip-file.js";
import { CHALLENGE_FOLDER, MANIFEST_FILE, type Manifest, RUNTIMES_FOLDER } from "../gradescope/manifest.js";
import { say, showProblems } from "../terminal/output.js";

const RELATIVE =
  'An autograder sees one submission at a time, so it cannot score relatively. Give it "efficiency", and grade the export with "relative" afterwards.';

const built = (path: string): PackedFile => ({ path, content: readFileSync(inPackage("dist", "gradescope", path)) });

/**
 * The files of the autograder's zip. It takes only the levels and rules from the folder, as the rest may be answers.
 */
async function* filesOf(
  { folder, levels }: Challenge,
  manifest: Manifest,
  hasRuntimes: boolean,
): AsyncGenerator<PackedFile> {
  for (const name of ["setup.sh", "run_autograder"]) yield { ...built(name), isProgram: true };
  yield* ["movejudge.cjs", "NOTICES.txt"].map(built);
  for (const { path, location } of hasRuntimes ? listFolder(runtimesFolder(), `${RUNTIMES_FOLDER}/`) : [])
    yield { path, content: readFileSync(location) };
  yield { path: MANIFEST_FILE, content: `${JSON.stringify(manifest, null, 2)}\n` };
  for (const file of [...folder.files.filter(({ path }) => isConfig(path)), ...levels.flatMap(({ files }) => files)])
    yield { path: `${CHALLENGE_FOLDER}/${file.path}`, content: await folder.read(file) };
}

export async function gradescope(
  location: string,
  options: GameOptions & AgentOptions & { out: string },
): Promise<ExitStatus> {
  const { out } = options;
  const program = nativeProgramOf(options);
  checkZipTarget(out, "--out");
  if (isWithin(resolveLinks(out), resolveLinks(location)))
    throw new Failure('Give --out a place outside the challenge folder, where "grade" would take the zip for entries.');
  const challenge = new Challenge(localChallenge(location), await gamesOf(options));
  const levels = await challenge.openLevels();
  const { config, problems } = await challenge.config();
  const levelProblems = levels.length > 0 ? levels.flatMap((level) => level.problems) : [NO_LEVELS];
  showProblems([...problems, ...levelProblems], (file) => join(location, file));
  if (!config || levels.length === 0 || levels.some(({ valid }) => !valid))
    throw new Failure("No autograder was made.", EXIT.invalid);
  if (config.scoring === "relative") throw new Failure(RELATIVE, EXIT.invalid);

  const plugins = bundlesOf(challenge.games);
  const manifest = { name: challenge.folder.name, plugins, program, trustAgent: options.trustAgent };
  await writeZip(out, filesOf(challenge, manifest, !program && config.programs.size > 0));
  const points = exact([...config.levels.values()].reduce((sum, { points }) => sum + points, 0));
  say(
    printable(
      `Wrote ${out}, with ${counted(levels.length, "level")}. Set the assignment's autograder points to ${points}.`,
    ),
  );
  const runs = levels.reduce((sum, { program: rules }) => sum + (rules ? rules.draws + rules.shown : 1), 0);
  if (program)
    say(
      `A program may take ${exact(program.seconds * runs)} seconds in all${program.build ? ", after its build" : ""}. Set the autograder's timeout above that.`,
    );
  else if (config.programs.size > 0)
    say(
      `A submission meets ${counted(runs, "level")} and may use all its fuel on each. Try one that loops, and set the autograder's timeout well above its time.`,
    );
  if (!program && levels.some((level) => level.recipe && !level.program))
    say(
      'Students are known by their email address. Give them their levels with "movejudge handout --roster CSV --column Email".',
    );
  return EXIT.done;
}
