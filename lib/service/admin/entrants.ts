import { quote } from "../../text/wording.js";
import { likeness } from "./names.js";
import { type Entrant, holderFault, type TokenRecord } from "./tokens.js";

const ID_LENGTH = 12;

/** Names a token in lists and in the log, without giving it away. */
export const tokenIdOf = ({ hash }: Pick<TokenRecord, "hash">): string => hash.slice(0, ID_LENGTH);

export const tidyName = (name: string): string => name.trim().normalize("NFC");

/**
 * Why these entrants of one challenge cannot have tokens, beside its `known` ones.
 * On Windows and macOS two names that differ only in case would share a folder, and so their entries.
 */
export function entrantsFault(entrants: readonly Entrant[], known: readonly TokenRecord[]): string | undefined {
  const names = known.flatMap((token) => (token.role === "entrant" ? [token.entrant] : []));
  const [holders, spellings] = [new Set(names), new Map(names.map((name) => [likeness(name), name]))];
  for (const holder of entrants) {
    const { entrant } = holder;
    const fault = holderFault(holder);
    if (fault) return fault;
    const other = spellings.get(likeness(entrant)) ?? entrant;
    if (other !== entrant && !holders.has(entrant))
      return `${quote(entrant)} differs only in case from ${quote(other)}, who ${holders.has(other) ? "has a token" : "is also listed"}.`;
    spellings.set(likeness(entrant), entrant);
  }
  return undefined;
}
