import pMap from "p-map";
import { identityOf } from "../../text/identity.js";
import { quote } from "../../text/wording.js";
import type { Store } from "../store/ports.js";
import { claimName, claimOn, foldName } from "./names.js";
import { seatedNames } from "./seats.js";
import { type EntrantPrincipal, entrantError, listTokens, type TokenRecord } from "./tokens.js";

const ID_LENGTH = 12;

/** Names a token in lists and in the log, without giving it away. */
export const tokenIdOf = ({ hash }: Pick<TokenRecord, "hash">): string => hash.slice(0, ID_LENGTH);

export const tidyName = (name: string): string => name.trim().normalize("NFC");

/** Somebody who is to get a token. `accounts` are the other ids and addresses in their row of a roster. */
export interface Recipient {
  entrant: string;
  name?: string;
  accounts?: string[];
}

export interface TokenRequest {
  challenge: string;
  people: readonly Recipient[];
  /** Whether the organiser named just one person, as for a lost link. Only then may it be somebody who signed up. */
  isNamedAlone: boolean;
  /** Claims no names, and reports a name that somebody signed up with as known instead of refusing it. */
  isReadOnly?: boolean;
}

export type ResolvedRecipient = { principal: EntrantPrincipal; isKnown: boolean };

const AT_ONCE = { concurrency: 32 };

async function signedUpAmong(store: Store, challenge: string, recipients: readonly ResolvedRecipient[]) {
  const claims = await pMap(recipients, ({ principal }) => claimOn(store, principal), AT_ONCE);
  const marked = claims.find((claim) => claim?.signUp);
  if (marked || !recipients.some(({ isKnown }) => isKnown)) return marked?.entrant;
  // Sign-ups stored by earlier releases have no `signUp` in their claims, and are recognised by their seats.
  const seated = new Set((await seatedNames(store, challenge)).map(identityOf));
  return recipients.find(({ principal }) => seated.has(identityOf(principal.entrant)))?.principal.entrant;
}

/** Whom to issue tokens for, or why none may be issued. A known entrant keeps their spelling and display name. */
export async function resolveRecipients(store: Store, request: TokenRequest): Promise<ResolvedRecipient[] | string> {
  const { challenge, people, isNamedAlone, isReadOnly } = request;
  const tokens = (await listTokens(store, challenge)).filter((token) => token.role === "entrant");
  const latest = new Map(tokens.map((token) => [identityOf(token.entrant), token]));
  const alike = new Map(tokens.map(({ entrant }) => [foldName(entrant), entrant]));
  const listed = new Set(people.map(({ entrant }) => identityOf(entrant)));
  const claims = await pMap(people, ({ entrant }) => claimOn(store, { challenge, entrant }), AT_ONCE);
  const recipients: ResolvedRecipient[] = [];
  for (const [index, { entrant, name, accounts = [] }] of people.entries()) {
    const token = latest.get(identityOf(entrant));
    const stored = token?.entrant ?? claims[index]?.entrant;
    const spelling = stored ?? alike.get(foldName(entrant)) ?? entrant;
    const others = [...new Set(accounts)].filter((account) => ![entrant, name, ""].includes(account));
    const principal: EntrantPrincipal = {
      role: "entrant",
      challenge,
      entrant: spelling,
      name: name && name !== entrant ? name : token?.name,
      accounts: others.length > 0 ? others : token?.accounts,
    };
    const error = entrantError({ ...principal, entrant });
    if (error) return error;
    if (identityOf(spelling) !== identityOf(entrant))
      return `${quote(entrant)} would share a folder with ${quote(spelling)} on some disks. Change one of the names.`;
    const former = accounts.find((account) => latest.has(identityOf(account)) && !listed.has(identityOf(account)));
    if (former && !token)
      return `${quote(entrant)} already has a token as ${quote(former)}, and would become a second entrant. Name that column with --column.`;
    alike.set(foldName(entrant), spelling);
    recipients.push({ principal, isKnown: stored !== undefined });
  }
  if (isReadOnly) return recipients;
  let signedUp = isNamedAlone ? undefined : await signedUpAmong(store, challenge, recipients);
  if (signedUp === undefined) {
    // Somebody may have signed up meanwhile, so the check is repeated once the names are claimed.
    await pMap(recipients, ({ principal }) => claimName(store, principal), AT_ONCE);
    signedUp = await signedUpAmong(
      store,
      challenge,
      recipients.filter(({ isKnown }) => !isKnown),
    );
  }
  return signedUp === undefined
    ? recipients
    : `Somebody has signed up as ${quote(signedUp)}, and a token would open their entries. Change that name, or leave it out if it is the same person.`;
}
