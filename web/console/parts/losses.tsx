import type { Losses } from "../../../lib/service/admin/log.js";
import { listed } from "../../../lib/text/wording.js";
import { Dialog } from "../../shared/dialog.js";

/** The losses that a preview did not name, or nothing if it named them all. */
export function unnamedIn(losses: Losses, named?: Losses): Losses | undefined {
  const losers = new Set(named?.entrants);
  const known = new Set([...losers, ...(named?.unchecked ?? [])]);
  const entrants = losses.entrants.filter((entrant) => !losers.has(entrant));
  const unchecked = losses.unchecked.filter((entrant) => !known.has(entrant));
  return entrants.length + unchecked.length > 0 ? { entrants, unchecked } : undefined;
}

const MOST_UNFOLDED = 20;

export function Names({ label, names }: { label: string; names: string[] }) {
  if (names.length === 0) return null;
  if (names.length <= MOST_UNFOLDED)
    return (
      <p>
        {label}: <b>{listed(names, "and")}</b>
      </p>
    );
  return (
    <details>
      <summary>
        {label}: {names.length} entrants
      </summary>
      {names.join(", ")}
    </details>
  );
}

export const LossList = ({ losses, verb }: { losses: Losses; verb: "Lost" | "Would lose" }) => (
  <>
    <Names label={`${verb} points`} names={losses.entrants} />
    <Names label="Could not be checked" names={losses.unchecked} />
  </>
);

/** Tells, once a change is saved, of the losses that its preview lacked. Null means that they are not known. */
export const LateLosses = ({ losses, onClose }: { losses: Losses | null; onClose(): void }) => (
  <Dialog title="Saved" onClose={onClose}>
    <div class="narrow notice" role="alert">
      {losses ? (
        <>
          <p>The preview did not name these entrants. The log keeps the whole list.</p>
          <LossList losses={losses} verb="Lost" />
        </>
      ) : (
        <p>The service could not check whether this cost anybody else points. Look under Activity for late entries.</p>
      )}
    </div>
  </Dialog>
);
