import { useMemo } from "preact/hooks";
import type { Tokens } from "../../../lib/api/routes/admin/schemas.js";
import { everyRow } from "../../../lib/challenge/marking/rows.js";
import type { Standings } from "../../../lib/challenge/marking/standings.js";
import { groupBy } from "../../../lib/text/collections.js";
import { identityOf } from "../../../lib/text/identity.js";
import { nameSearch } from "../../../lib/text/name-search.js";
import { counted } from "../../../lib/text/wording.js";
import { Loading } from "../../online/error-view.js";
import { backOff, useLoaded } from "../../online/use-loaded.js";
import { go, useAddress } from "../../shared/address.js";
import { Card } from "../../shared/frame.js";
import { usePage } from "../../shared/paging.js";
import { SearchField } from "../../shared/search-field.js";
import type { ConsoleContext } from "../data/context.js";
import { fetchResult } from "../data/files.js";
import type { Rules } from "../data/rules.js";
import { IssueLinks } from "../entrants/issue-links.js";
import { shortTime } from "../parts/times.js";
import { LinkButton, Table } from "../parts/widgets.js";

const collator = new Intl.Collator(undefined, { numeric: true });

interface Person {
  entrant: string;
  name: string;
  displayName?: string;
  links?: Tokens["tokens"];
}

const searchPeople = nameSearch(({ entrant, name, displayName, links = [] }: Person) => [
  [entrant, name, displayName, ...links.flatMap(({ name, accounts = [] }) => [name, ...accounts])],
]);

/** Each poll fetches the whole standings, so polling slows down for a large challenge. */
const pauseAfter = (polls: number, tookMs: number): number => Math.max(backOff(2000, 120_000)(polls), 30 * tookMs);

function exceptionsOf(rules: Rules, entrant: string): string[] {
  const extra = Number(rules.at("entrants", entrant, "extraAttempts"));
  const overrides = rules.namesAt("overrides", entrant).length;
  return [
    rules.keywordAt("entrants", entrant, "status"),
    rules.at("extensions", entrant) !== undefined && "extension",
    extra > 0 && counted(extra, "extra attempt"),
    overrides > 0 && counted(overrides, "override"),
  ].filter((words) => typeof words === "string");
}

export function EntrantsTab({ context, isShown }: { context: ConsoleContext; isShown: boolean }) {
  const load = () =>
    Promise.all([
      context.challenge.under("tokens").get<Tokens>(),
      fetchResult<Standings>(context.challenge, "standings.json"),
    ]);
  const { value, error } = useLoaded(isShown ? load : undefined, [context.version, isShown], pauseAfter);
  const everybody = useMemo(() => {
    const [{ tokens }, standings] = value ?? [{ tokens: [] }];
    const links = groupBy(tokens, ({ entrant }) => identityOf(entrant));
    const rows = new Map((standings ? everyRow(standings) : []).map((row) => [identityOf(row.entrant), row]));
    const named = ["entrants", "extensions", "overrides"].flatMap((field) => context.config.namesAt(field));
    const spellings = [...named, ...[...rows.values(), ...tokens].map(({ entrant }) => entrant)];
    return [...new Map(spellings.map((entrant) => [identityOf(entrant), entrant]))]
      .map(([key, entrant]) => ({
        entrant,
        name: rows.get(key)?.name ?? links.get(key)?.at(-1)?.name ?? entrant,
        displayName: context.config.textAt("entrants", entrant, "name"),
        links: links.get(key),
      }))
      .sort((a, b) => collator.compare(a.name, b.name));
  }, [value, context.config]);
  const { q: query = "" } = useAddress();
  const found = searchPeople(everybody, query);
  const { shown, pager } = usePage(found, 25);
  const seek = (q: string) => go({ q, page: undefined }, "replace");
  return (
    <div class="beside">
      <Card title={value ? counted(everybody.length, "entrant") : "Entrants"}>
        {!value && <Loading error={error} />}
        {value && everybody.length === 0 && <p class="empty">Nobody yet. Issue links, or open sign-up under Rules.</p>}
        {everybody.length > 0 && (
          <>
            <SearchField label="Search entrants" value={query} onInput={seek} />
            <Table label="Entrants" headings={["Entrant", "Link"]}>
              {shown.map(({ entrant, name, links }) => (
                <tr key={entrant}>
                  <th scope="row">
                    <LinkButton onClick={() => context.openEntrant(entrant)}>{name}</LinkButton>
                    {name !== entrant && <span class="muted"> {entrant}</span>}
                    {exceptionsOf(context.config, entrant).map((words) => (
                      <span key={words} class={words === "disqualified" ? "tag warning" : "tag"}>
                        {words}
                      </span>
                    ))}
                  </th>
                  <td class="muted">{links ? `Issued ${shortTime(links.at(-1)?.issuedAt ?? "")}` : "None"}</td>
                </tr>
              ))}
            </Table>
            {pager}
            <p class="muted">Choose a name to give an extension, extra attempts or an override, or to ban.</p>
          </>
        )}
      </Card>
      {context.mayWrite && <IssueLinks context={context} />}
    </div>
  );
}
