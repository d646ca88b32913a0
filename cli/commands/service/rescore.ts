import { RESULT_FILES } from "../../../lib/challenge/folder/paths.js";
import { askForRescore } from "../../../lib/service/admin/rescore.js";
import { hasChallenge } from "../../../lib/service/store/inbox.js";
import { quote } from "../../../lib/text/wording.js";
import { type ExitStatus, Failure } from "../../failure.js";
import type { GameOptions } from "../../files/judge-argument.js";
import { OutputFolder } from "../../files/output-folder.js";
import { gamesOf } from "../../files/plugins.js";
import { awaitResults } from "../../store/await-results.js";
import { openStore } from "../../store/open-store.js";

export async function rescore(
  challenge: string,
  options: GameOptions & { store: string; out?: string; timeout: number },
): Promise<ExitStatus> {
  const games = await gamesOf(options);
  const store = await openStore(options.store);
  if (!(await hasChallenge(store, challenge))) {
    throw new Failure(`${options.store} has no challenge ${quote(challenge)}.`);
  }
  const output = options.out === undefined ? undefined : new OutputFolder(options.out);
  output?.check(RESULT_FILES);
  await askForRescore(store, challenge);
  return awaitResults({ store, games }, challenge, options.timeout, output);
}
