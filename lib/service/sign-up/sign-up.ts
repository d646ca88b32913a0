import { tidyName } from "../admin/entrants.js";
import { claimName, releaseName } from "../admin/names.js";
import { holderFault, issueConfinedToken } from "../admin/tokens.js";
import { Refusal } from "../intake/refusal.js";
import { timeText, type Visit } from "../intake/visit.js";
import { checkCode } from "./code.js";
import { isInUse, nameFault } from "./names.js";
import { firstFreeSeat, takeSeat } from "./seats.js";

export interface Application {
  name: string;
  code: string;
  /** The network address that it came from. */
  address?: string;
}

/** People may sign up before a challenge opens, and until it closes. */
export const isSignUpOpen = ({ config, now }: Visit): boolean =>
  config.signUp !== undefined && now <= (config.closesAt ?? Infinity);

const full = () => new Refusal("full", "The challenge has no room for more entrants.");

/** A crash half way can cost a name or a seat, but never gives one out twice. */
export async function signUp(visit: Visit, { name, code, address }: Application) {
  const { store, name: challenge } = visit.challenge;
  const { signUp: rules, closesAt } = visit.config;
  if (!rules || !isSignUpOpen(visit)) throw new Refusal("not-open", `Sign-up closed at ${timeText(closesAt)}.`);
  // First, so that only those who have the code learn which names are in use.
  await checkCode(visit, code, address);
  const holder = { role: "entrant", challenge, entrant: tidyName(name).replace(/\s+/g, " ") } as const;
  const fault = nameFault(holder.entrant) ?? holderFault(holder);
  if (fault) throw new Refusal("malformed", fault);
  const seat = await firstFreeSeat(store, challenge);
  if (seat >= rules.most) throw full();
  if ((await isInUse(visit, holder.entrant)) || !(await claimName(store, holder)))
    throw new Refusal("name-taken", "That name is in use. Choose another.");
  try {
    if (!(await takeSeat(store, holder, seat, rules.most))) throw full();
    return { entrant: holder.entrant, token: await issueConfinedToken(store, holder, visit.now) };
  } catch (error) {
    // Nobody has been given a token for the name, so its owner may try again.
    await releaseName(store, holder);
    throw error;
  }
}
