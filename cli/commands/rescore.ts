import { randomUUID } from "node:crypto";
import { RESULT_FILES } from "../../lib/challenge/paths.js";
import { quote } from "../../lib/input/wording.js";
import { challengeNameFault, Inbox, RESCORE_MARKER } from "../../lib/service/inbox.js";
import { inboxOf } from "../../lib/service/keys.js";
import { awaitResults } from "../await-results.js";
import { type ExitStatus, Failure } from "../failure.js";
import { OutputFolder } from "../output-folder.js";
import { openStore } from "../stores.js";

export async function rescore(
  challenge: string,
  options: { store: string; out?: string; timeout: number },
): Promise<ExitStatus> {
  const store = await openStore(options.store);
  if (challengeNameFault(challenge) || (await new Inbox(store, challenge).listAll()).files.length === 0) {
    throw new Failure(`${options.store} has no challenge ${quote(challenge)}.`);
  }
  const output = options.out === undefined ? undefined : new OutputFolder(options.out);
  output?.check(RESULT_FILES);
  await store.put(inboxOf(challenge) + RESCORE_MARKER, Buffer.from(`${randomUUID()}\n`));
  return awaitResults(store, challenge, options.timeout, output);
}
