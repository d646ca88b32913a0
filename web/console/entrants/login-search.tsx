import type { Tokens } from "../../../lib/api/routes/admin/schemas.js";
import { identityOf } from "../../../lib/text/identity.js";
import { useLoaded } from "../../online/use-loaded.js";
import { useAddress } from "../../shared/address.js";
import type { ConsoleContext } from "../data/context.js";

/**
 * The one entrant whose login in a roster is being searched for, and a note that says so. The service's searches leave
 * logins out, since each search would have to read every token.
 */
export function useLoginSearch({ challenge, version }: ConsoleContext) {
  const sought = identityOf(useAddress().q ?? "");
  const load = () => challenge.under("tokens").get<Tokens>();
  const { value } = useLoaded(sought ? load : undefined, [sought !== "", version]);
  const isSought = (name: string) => identityOf(name) === sought;
  const holders = value?.tokens.filter(({ entrant, accounts }) => isSought(entrant) || accounts?.some(isSought)) ?? [];
  const holder = holders.at(-1);
  if (!holder || isSought(holder.entrant) || holders.some(({ entrant }) => entrant !== holder.entrant))
    return undefined;
  const { entrant, name } = holder;
  const note = (
    <p class="muted" role="status">
      In the roster, “{sought}” is <bdi>{name ? `${name} (${entrant})` : entrant}</bdi>.
    </p>
  );
  return { entrant, note };
}
