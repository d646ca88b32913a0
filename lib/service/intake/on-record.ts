// What the board's snapshot knows of one entrant, and what marking them needs of the whole challenge.
import { ByEntrant } from "../../challenge/config/by-entrant.js";
import type { Config } from "../../challenge/config/config.js";
import type { Lateness } from "../../challenge/config/readers.js";
import { dueAtFor } from "../../challenge/marking/lateness.js";
import type { Leaders } from "../../challenge/marking/relative.js";
import { withStoredPars } from "../board/pars.js";
import { findRecord, type Pointer, rankingAt, type Snapshot, withPointer } from "../board/snapshot.js";
import { Damaged } from "../store/derived.js";
import type { HashedTally } from "../store/summary-cache.js";
import { Refusal } from "./refusal.js";
import type { RequestContext } from "./request-context.js";

export type OnRecord = Pick<HashedTally, "entries" | "failed">;

async function recordIn(
  snapshot: Snapshot | undefined,
  { challenge }: RequestContext,
  entrant: string,
): Promise<OnRecord> {
  return (snapshot && (await findRecord(challenge.store, snapshot, entrant))) ?? { entries: [], failed: [] };
}

export const readOnRecord = (context: RequestContext, entrant: string): Promise<OnRecord> =>
  withPointer(context.challenge.store, context.challenge.name, (pointer) =>
    recordIn(pointer?.snapshot, context, entrant),
  );

/** Copies each rule that stands under a label to its entrant's id, unless the id has a rule of its own. */
function byId<Rule>(rules: ByEntrant<Rule>, labels: Snapshot["labels"] = []): ByEntrant<Rule> {
  const resolved = new ByEntrant(rules);
  for (const [label, entrant] of labels) {
    const rule = rules.get(label);
    if (rule !== undefined && !resolved.has(entrant)) resolved.set(entrant, rule);
  }
  return resolved;
}

/** The due time that marking goes by. The board is read only if an extension may stand under the entrant's label. */
export async function markingDueAt({ config, challenge }: RequestContext, late: Lateness, entrant?: string) {
  if (entrant === undefined) return late.dueAt;
  const mayHaveLabel = [...config.extensions].length > 0 && !config.extensions.has(entrant);
  const readLabels = () =>
    withPointer(challenge.store, challenge.name, async (pointer) => pointer?.snapshot?.labels).catch((error) =>
      // A board that is being rebuilt must not keep an entrant from the levels.
      error instanceof Damaged ? undefined : Promise.reject(error),
    );
  const extensions = byId(config.extensions, mayHaveLabel ? await readLabels() : undefined);
  return dueAtFor([entrant], late, { ...config, extensions });
}

/** Today's `challenge.json`, with the pars and labels that the last rebuild worked out. */
function configWith(pointer: Pointer | undefined, { config, challenge }: RequestContext): Config {
  if (config.scoring !== "solved" && pointer && !pointer.pars)
    throw new Refusal("not-ready", "The challenge's pars have a mistake. Tell the organiser.");
  const known = new Map(pointer?.levelsVersion === challenge.levelsVersion ? pointer.pars : []);
  const unwritten = [...config.levels].filter(([, { par, practice }]) => par === undefined && !practice);
  const needed = config.scoring === "efficiency" ? unwritten.map(([id]) => id) : [];
  if (!needed.every((id) => known.has(id))) throw new Damaged("The pars have not been worked out yet.");
  const labels = pointer?.snapshot?.labels;
  return {
    ...withStoredPars(
      config,
      [...known].filter(([id]) => needed.includes(id)),
    ),
    overrides: byId(config.overrides, labels),
    extensions: byId(config.extensions, labels),
  };
}

/** `leaders` are those of the board that the caller may see. */
export function readForMarking(context: RequestContext, entrant: string) {
  const { challenge, config, view } = context;
  return withPointer(challenge.store, challenge.name, async (pointer) => {
    const snapshot = pointer?.snapshot;
    const ranking =
      snapshot && view.board && config.scoring === "relative" ? rankingAt(snapshot, view.board.before) : undefined;
    return {
      config: configWith(pointer, context),
      leaders: new Map<string, Leaders>(ranking?.leaders),
      record: await recordIn(snapshot, context, entrant),
    };
  });
}
