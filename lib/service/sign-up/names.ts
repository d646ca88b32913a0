// Which names may be taken at sign-up.

import pMap from "p-map";
import type { Row, Standings } from "../../challenge/marking/standings.js";
import { ANONYMOUS, looksPrivate } from "../../text/display-name.js";
import { identityOf } from "../../text/identity.js";
import { type Claim, claimName, namesOf, skeletonOf } from "../admin/names.js";
import { listTokens } from "../admin/tokens.js";
import { readPage } from "../board/page.js";
import { listAttempts } from "../intake/attempts.js";
import type { RequestContext } from "../intake/request-context.js";
import { Damaged } from "../store/derived.js";
import { putJson, readJson } from "../store/json.js";
import { entrantsOf } from "../store/keys.js";
import type { Store } from "../store/ports.js";
import { readResult } from "../store/result-files.js";

const MAX_LENGTH = 40;

export function nameError(name: string): string | undefined {
  if (!/[\p{L}\p{N}]/u.test(name)) return "A name needs a letter or a digit.";
  if ([...name].length > MAX_LENGTH) return `A name may have ${MAX_LENGTH} characters.`;
  // The two joiners and the variation selector are allowed for scripts and emoji. Comparisons ignore them.
  if (/[\p{C}\p{DI}]/u.test(name.replace(/\u200c|\u200d|\ufe0f/g, "")))
    return "A name cannot hold invisible characters.";
  // Such a name could not be shown on the board, and would capture the uploads of the student whom it identifies.
  if (looksPrivate(name))
    return "Others will see this name, so it cannot look like an email address, a login or a student number.";
  return undefined;
}

/** Migrates a challenge once: earlier releases stored no claims on skeletons, and the first none on names. */
async function claimOlderNames(store: Store, challenge: string): Promise<void> {
  const marker = `${entrantsOf(challenge)}skeletons-claimed.json`;
  if (await store.head(marker)) return;
  const tokens = await listTokens(store, challenge);
  const stored = await store.list(namesOf(challenge));
  const claims = await pMap(stored, ({ key }) => readJson<Claim>(store, key), { concurrency: 16 });
  // A sign-up's claim is skipped: it has its skeleton already, or the sign-up may still fail.
  const names = new Set([
    ...tokens.flatMap((token) => (token.role === "entrant" ? token.entrant : [])),
    ...claims.flatMap((claim) => (claim && !claim.signUp ? claim.entrant : [])),
  ]);
  await pMap(names, (entrant) => claimName(store, { challenge, entrant }), { concurrency: 16 });
  await putJson(store, marker, "{}");
}

/** Whether the rules or stored entries have the name. Once this has run, the names of all tokens are claimed. */
export async function isInUse(context: RequestContext, name: string) {
  const { store, name: challenge } = context.challenge;
  const { config } = context;
  await claimOlderNames(store, challenge);
  const wanted = skeletonOf(name);
  const isLike = (other: string) => identityOf(other) === identityOf(name) || skeletonOf(other) === wanted;
  const displayNames = [...config.entrants.values()].flatMap((rules) => rules.name ?? []);
  if ([ANONYMOUS, ...displayNames].some(isLike)) return true;
  if ([config.entrants, config.extensions, config.overrides].some((rules) => [...rules.keys()].some(isLike)))
    return true;
  // An entry that an admin sent for somebody claims no name, and may not be on the board yet.
  if ((await listAttempts(context.challenge, name)).length > 0) return true;
  const matches = (row: Pick<Row, "entrant" | "name">) =>
    isLike(row.entrant) || (row.name !== row.entrant && isLike(row.name));
  try {
    const request = { challenge, config, before: Infinity, offset: 0, limit: 0 };
    return (await readPage(store, { ...request, search: (rows) => rows.filter(matches) })).total > 0;
  } catch (error) {
    // While the board is being rebuilt, as after an upgrade, the result file has the same names.
    const standings = error instanceof Damaged && (await readResult<Standings>(store, challenge, "standings.json"));
    if (!standings) throw error;
    return standings.rows.some(matches);
  }
}
