// Which names a stranger may take.
import pMap from "p-map";
import { claimName, likeness } from "../admin/names.js";
import { listTokens } from "../admin/tokens.js";
import { readPage } from "../board/page.js";
import type { Visit } from "../intake/visit.js";
import { putJson } from "../store/json.js";
import { entrantsOf } from "../store/keys.js";
import type { Store } from "../store/ports.js";

const MAX_LENGTH = 40;

export function nameFault(name: string): string | undefined {
  if (!/[\p{L}\p{N}]/u.test(name)) return "A name needs a letter or a digit.";
  if ([...name].length > MAX_LENGTH) return `A name may have ${MAX_LENGTH} characters.`;
  // Some scripts need the two joiners, and emoji the variation selector. `likeness` looks past those.
  if (/[\p{C}\p{DI}]/u.test(name.replace(/\u200c|\u200d|\ufe0f/g, "")))
    return "A name cannot hold invisible characters.";
  return undefined;
}

/** The first release claimed no name when it issued a token. */
async function claimOlderNames(store: Store, challenge: string): Promise<void> {
  const marker = `${entrantsOf(challenge)}claimed.json`;
  if (await store.head(marker)) return;
  const tokens = await listTokens(store, challenge);
  await pMap(tokens, (token) => token.role === "entrant" && claimName(store, token), { concurrency: 16 });
  await putJson(store, marker, "{}");
}

/** Whether the rules or uploaded entries have the name. Once this has run, the names of all tokens are claimed. */
export async function isInUse({ challenge: { store, name: challenge }, config }: Visit, name: string) {
  await claimOlderNames(store, challenge);
  const wanted = likeness(name);
  const isLike = (other: string) => likeness(other) === wanted;
  if ([config.entrants, config.extensions, config.overrides].some((rules) => [...rules.keys()].some(isLike)))
    return true;
  const { total } = await readPage(store, {
    ...{ challenge, config, before: Infinity, offset: 0, limit: 0 },
    matches: (row) => isLike(row.entrant) || (row.name !== row.entrant && isLike(row.name)),
  });
  return total > 0;
}
