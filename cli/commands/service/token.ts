import pMap from "p-map";
import { csvText } from "../../../lib/formats/csv/write.js";
import { readClassList } from "../../../lib/lms/class-list.js";
import { type Recipient, resolveRecipients, tidyName, tokenIdOf } from "../../../lib/service/admin/entrants.js";
import {
  issueToken,
  listTokens,
  type Principal,
  revokeToken,
  type TokenRecord,
} from "../../../lib/service/admin/tokens.js";
import { challengeNames } from "../../../lib/service/store/inbox.js";
import { digestOf } from "../../../lib/service/store/keys.js";
import type { Store } from "../../../lib/service/store/ports.js";
import { ANONYMOUS } from "../../../lib/text/display-name.js";
import { identityOf } from "../../../lib/text/identity.js";
import { counted, didYouMean, printable, quote } from "../../../lib/text/wording.js";
import { EXIT, type ExitStatus, Failure } from "../../failure.js";
import { openArgument } from "../../files/file-arguments.js";
import { openStore } from "../../store/open-store.js";
import { checkUrlArgument } from "../../store/url-argument.js";
import { complain, say, warn } from "../../terminal/output.js";

interface TokenOptions {
  store: string;
  organiser?: boolean;
  admin?: boolean;
  challenge?: string;
  entrant?: string;
  roster?: string;
  column?: string;
  url?: string;
}

/** Puts the token in the fragment, which browsers do not send, so that it stays out of every log. */
const linkTo = (token: string, { url, admin }: TokenOptions): string =>
  url === undefined ? token : new URL(`${admin ? "console" : ""}#token=${token}`, url).href;

async function peopleIn({ roster, column, entrant }: TokenOptions): Promise<Recipient[]> {
  if (roster === undefined) return entrant === undefined ? [] : [{ entrant: tidyName(entrant) }];
  return openArgument(roster, "No token was issued.", (bytes, problems) => readClassList(bytes, column, problems));
}

/** Tokens may be issued before their challenge is pushed, so a name that the store lacks is no error. */
async function warnOfUnknownNames(store: Store, { store: location, challenge }: TokenOptions): Promise<void> {
  const known = await challengeNames(store);
  const subject = `The store ${location}`;
  if (known.length === 0)
    warn(`${subject} holds no challenge. Check --store, as a token works only with the store that has it.`);
  else if (challenge !== undefined && !known.includes(challenge))
    warn(
      `${subject} has no challenge ${quote(challenge)}, so its tokens open nothing yet.${didYouMean(challenge, known)}`,
    );
}

export async function issue(options: TokenOptions): Promise<ExitStatus> {
  const { challenge, roster } = options;
  checkUrlArgument(options.url);
  const people = await peopleIn(options);
  const staff = options.admin ? "admin" : options.organiser && "organiser";
  if (!staff && (challenge === undefined || people.length === 0)) {
    throw new Failure("Give --organiser or --admin, or --challenge with --entrant or --roster.");
  }
  const store = await openStore(options.store);
  const recipients =
    staff || challenge === undefined
      ? []
      : await resolveRecipients(store, { challenge, people, isNamedAlone: roster === undefined });
  if (typeof recipients === "string")
    throw new Failure(`${recipients} No token was issued.`, roster ? EXIT.invalid : EXIT.failed);
  await warnOfUnknownNames(store, options);
  const principals: Principal[] = staff ? [{ role: staff }] : recipients.map(({ principal }) => principal);
  const tokens = await pMap(principals, (principal) => issueToken(store, principal, Date.now()), { concurrency: 8 });
  const links = tokens.map((token) => linkTo(token, options));
  if (roster === undefined) say(links[0]);
  else {
    // An LMS's ids alone would not tell the organiser whom to send each link.
    const hasNames = people.some(({ entrant, name }) => name !== entrant && name !== ANONYMOUS);
    const rows = people.map(({ entrant, name }, index) => [entrant, links[index], name]);
    const table = [["entrant", options.url ? "link" : "token", "name"], ...rows];
    process.stdout.write(csvText(table.map((row) => (hasNames ? row : row.slice(0, 2)))));
  }
  return EXIT.done;
}

function describe(token: TokenRecord): string {
  const principal = token.role === "entrant" ? `entrant  ${token.challenge}  ${token.entrant}` : token.role;
  return printable(`${tokenIdOf(token)}  ${token.issuedAt}  ${principal}`);
}

function isHeldBy({ challenge, entrant }: TokenOptions, token: TokenRecord): boolean {
  if (token.role !== "entrant") return challenge === undefined && entrant === undefined;
  return (
    (challenge ?? token.challenge) === token.challenge &&
    identityOf(entrant ?? token.entrant) === identityOf(token.entrant)
  );
}

export async function list(options: TokenOptions): Promise<ExitStatus> {
  const tokens = (await listTokens(await openStore(options.store))).filter((token) => isHeldBy(options, token));
  for (const token of tokens) say(describe(token));
  if (tokens.length === 0) complain("There are no tokens.");
  return EXIT.done;
}

export async function revoke(which: string | undefined, options: TokenOptions): Promise<ExitStatus> {
  if (which === undefined && options.challenge === undefined) {
    throw new Failure("Name a token or its id, or give --challenge, with --entrant for just one entrant's.");
  }
  const store = await openStore(options.store);
  const given = which?.replace(/^.*#token=/, "");
  const isNamed = ({ hash }: TokenRecord) =>
    given === undefined || given === tokenIdOf({ hash }) || digestOf(given) === hash;
  const tokens = (await listTokens(store)).filter((token) => isNamed(token) && isHeldBy(options, token));
  if (tokens.length === 0) throw new Failure('No token fits. "movejudge token list" shows them.');
  await pMap(tokens, (token) => revokeToken(store, token), { concurrency: 8 });
  say([`Revoked ${counted(tokens.length, "token")}:`, ...tokens.map(describe)].join("\n"));
  return EXIT.done;
}
