// Finds everything that a store holds of one person in one challenge. It changes nothing.
import pMap from "p-map";
import { forEachMember } from "../../../challenge/entries/senders.js";
import { isConfig } from "../../../challenge/folder/layout.js";
import { entryPathOf, RESULT_FILES } from "../../../challenge/folder/paths.js";
import { EntrantDirectory } from "../../../challenge/marking/names.js";
import { anyCase, fieldOf, objectIn } from "../../../formats/json/edits.js";
import { groupBy } from "../../../text/collections.js";
import { decode } from "../../../text/decode.js";
import { MAX_MOVES_BYTES } from "../../../text/limits.js";
import { listed, quote } from "../../../text/wording.js";
import {
  DERIVED,
  digestOf,
  ENTRANT_TOKENS,
  entrantsOf,
  failuresOf,
  inboxOf,
  reportsOf,
  TOKENS,
} from "../../store/keys.js";
import type { Dependencies } from "../../store/ports.js";
import { StoredChallenge } from "../../store/stored-challenge.js";
import { DELIVERY_STATES, NOTIFIED, OUTBOX } from "../../webhooks/hooks.js";
import { logOf } from "../log.js";
import type { EntrantPrincipal } from "../tokens.js";
import { findSubmitted, ownerByPlace, ownVersions } from "./inbox.js";
import type { Subject } from "./person.js";
import { redactLogLine, redactWebhookRecord, rulesIn, withoutRulesFor } from "./records.js";
import { type Version, versionsIn } from "./versions.js";

/** Gives a shared record without the person, or nothing if they are not in it. */
type Edit = (bytes: Uint8Array) => Uint8Array | undefined;

export interface Erasure {
  /** Why nothing may be erased. */
  obstacles: string[];
  /** The versions that are theirs alone, and the old versions of shared records that name them. Tokens come first. */
  deletions: Version[];
  /** The shared records that name them now. */
  edits: { key: string; edit: Edit }[];
  /** Every version of the result files and the board, which are not searched, since all can be made again. */
  derived: Version[];
  /** The organiser's own texts that will still name them. */
  mentions: Version[];
}

const AT_ONCE = { concurrency: 16 };

function textOf(bytes: Uint8Array): string {
  const decoded = decode(bytes);
  return "text" in decoded ? decoded.text : "";
}

const recordIn = <Fields = Record<string, string>>(bytes: Uint8Array): Partial<Fields> => objectIn(textOf(bytes)) ?? {};

export async function planErasure(deps: Dependencies, name: string, subject: Subject): Promise<Erasure> {
  const history = versionsIn(deps.store);
  const under = async (...prefixes: string[]) =>
    (await pMap(prefixes, (prefix) => history.listVersions(prefix))).flat();
  async function where(versions: Version[], test: (bytes: Uint8Array, version: Version) => unknown) {
    const stored = versions.filter(({ state }) => state !== "delete-marker");
    const passes = async (version: Version) =>
      (await test(await history.readVersion(version), version)) ? [version] : [];
    return (await pMap(stored, passes, AT_ONCE)).flat();
  }

  const challenge = await StoredChallenge.withoutEntries(deps, name);
  const inbox = await under(inboxOf(name));
  const found = await findSubmitted(challenge, history, inbox);
  const { versions: files, paths, obstacles } = await ownVersions(found, subject);
  for (const { sender } of found)
    for (const person of sender ? subject.among(sender) : []) subject.learn(person.name, person.sid);
  const stored = new Set(found.map(({ path }) => path));
  const isTheirPath = (path: string) => {
    if (stored.has(path)) return paths.has(path);
    const sender = challenge.placer.place(path).sender ?? ownerByPlace(challenge, path);
    return sender !== undefined && subject.among(sender).length > 0;
  };

  const ownAccounts: string[] = [];
  const othersAccounts = new Set<string>();
  const tokens = await where(await under(TOKENS, `${ENTRANT_TOKENS}${digestOf(name)}/`), (bytes) => {
    const { challenge, entrant, name: displayName, accounts = [] } = recordIn<EntrantPrincipal>(bytes);
    if (challenge !== name) return false;
    if (!subject.is(entrant)) {
      for (const account of accounts) othersAccounts.add(account);
      return false;
    }
    subject.learn(displayName);
    ownAccounts.push(...accounts);
    return true;
  });
  // A roster's cell may hold a placeholder such as "-" or "n/a", which names nobody.
  subject.learn(...ownAccounts.filter((account) => /[\p{L}\p{N}]/u.test(account) && !othersAccounts.has(account)));
  const claims = await where(await under(entrantsOf(name)), (bytes) => subject.is(recordIn(bytes).entrant));
  const failures = await where(await under(failuresOf(name)), (bytes) => isTheirPath(recordIn(bytes).path ?? ""));

  // A rule may stand under the name that a download shows beside their id.
  const senders = forEachMember(found).flatMap(({ sender }) => sender ?? []);
  const directory = new EntrantDirectory(groupBy(senders, ({ entrant }) => entrant));
  const meant = directory.named(subject.entrant).filter((entrant) => !subject.is(entrant));
  if (meant.length > 0)
    obstacles.push(
      `${quote(subject.entrant)} is a name from a download. Give the entrant's id: ${listed(meant.map(quote), "or")}.`,
    );
  const isTheirRule = (written: string) => subject.is(written) || directory.named(written).some((id) => subject.is(id));
  const editRules: Edit = (bytes) => {
    const text = textOf(bytes);
    const own = rulesIn(text).filter(([written]) => isTheirRule(written));
    for (const [, rules] of own) {
      const displayName = rules instanceof Object && fieldOf(rules, [anyCase("name")]);
      if (typeof displayName === "string") subject.learn(displayName);
    }
    return own.length > 0
      ? Buffer.from(
          withoutRulesFor(
            own.map(([written]) => written),
            text,
          ),
        )
      : undefined;
  };
  const configs = inbox.filter(({ key }) => isConfig(key.slice(inboxOf(name).length)));
  const mentions = await where(configs, (bytes, { state, key }) => {
    const edited = editRules(bytes);
    if (state !== "current") return false;
    for (const [written] of rulesIn(textOf(bytes)))
      if (isTheirRule(written) && directory.named(written).some((id) => !subject.is(id)))
        obstacles.push(
          `The rule for ${quote(written)} in ${key} may be somebody else's. Put it under an entrant's id.`,
        );
    return subject.isNamedIn(textOf(edited ?? bytes));
  });
  const unowned = found.filter(({ sender, version }) => !sender && !files.includes(version));
  const texts = new Set(unowned.map(({ version }) => version).filter(({ size }) => size <= MAX_MOVES_BYTES));
  mentions.push(...(await where([...texts], (bytes, { key }) => subject.isNamedIn(`${key}\n${textOf(bytes)}`))));

  const edits: Erasure["edits"] = [];
  const outdated = await where(configs, (bytes, { state }) => state === "old" && subject.isNamedIn(textOf(bytes)));
  async function addShared(versions: Version[], editOf: (key: string) => Edit): Promise<void> {
    for (const version of await where(versions, (bytes, { key }) => editOf(key)(bytes))) {
      if (version.state === "current") edits.push({ key: version.key, edit: editOf(version.key) });
      else if (!outdated.includes(version)) outdated.push(version);
    }
  }
  await addShared(configs, () => editRules);
  await addShared(await under(logOf(name)), () => (bytes) => redactLogLine(bytes, subject, isTheirPath));
  await addShared(
    await under(NOTIFIED, OUTBOX, DELIVERY_STATES),
    (key) => (bytes) => redactWebhookRecord(bytes, subject, name, key.endsWith(digestOf(name))),
  );

  const results = await under(reportsOf(name));
  const inReports = ({ key }: Version) => key.slice(reportsOf(name).length);
  const reports = results.filter((version) => isTheirPath(entryPathOf(inReports(version)) ?? ""));
  // A delete marker holds no content, but its key may hold their name. It stays while it hides somebody else's version.
  const own = new Set(files);
  const hiding = new Set(inbox.filter((version) => version.state === "old" && !own.has(version)).map(({ key }) => key));
  const markers = inbox.filter(
    ({ key, state }) => state === "delete-marker" && !hiding.has(key) && isTheirPath(key.slice(inboxOf(name).length)),
  );
  const resultFiles: readonly string[] = [...RESULT_FILES, "moodle.csv"];
  return {
    obstacles,
    deletions: [...tokens, ...files, ...markers, ...reports, ...failures, ...claims, ...outdated],
    edits,
    derived: [
      ...results.filter((version) => resultFiles.includes(inReports(version))),
      ...(await under(DERIVED + digestOf(name))),
    ],
    mentions,
  };
}
