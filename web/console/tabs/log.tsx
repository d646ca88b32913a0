import type { Log } from "../../../lib/api/routes/admin/schemas.js";
import { counted } from "../../../lib/text/wording.js";
import { Loading } from "../../online/error-view.js";
import { useLoaded } from "../../online/use-loaded.js";
import { Card } from "../../shared/frame.js";
import { Pager, useOffset } from "../../shared/paging.js";
import type { ConsoleContext } from "../data/context.js";
import { listFirstFew } from "../parts/list-first-few.js";
import { shortTime } from "../parts/times.js";

const PAGE_SIZE = 25;
const OUTCOMES = { done: undefined, refused: "not stored", unsure: "not confirmed" };

function wordsFor({ action, files = [], entrants = [] }: Log["lines"][number]): string {
  if (action === "rescore") return "Had every entry scored again";
  if (action === "enter") return `Entered for ${listFirstFew(entrants)}: ${files[0]?.path}`;
  if (action === "issue-tokens") return `Issued ${counted(entrants.length, "link")}: ${listFirstFew(entrants)}`;
  if (action === "revoke-tokens") return `Revoked the links of ${listFirstFew(entrants)}`;
  return listFirstFew(files.map(({ how, path }) => `${how} ${path}`)).replace(/^./, (first) => first.toUpperCase());
}

export function LogTab({ context }: { context: ConsoleContext }) {
  const [offset, setOffset] = useOffset(PAGE_SIZE);
  const query = { offset: String(offset), limit: String(PAGE_SIZE) };
  const { value: page, error } = useLoaded(
    () => context.challenge.under("log").get<Log>(query),
    [offset, context.version],
  );
  if (!page) return <Loading error={error} />;
  return (
    <Card>
      <p class="muted">
        Changes made here or through the API. A token is named by its id, as in “movejudge token list”.
      </p>
      {page.total === 0 && <p class="empty">Nothing has been changed yet.</p>}
      <ul class="rows">
        {page.lines.map((line, index) => (
          <li key={index}>
            <div>
              <p>
                {wordsFor(line)} {OUTCOMES[line.outcome] && <span class="tag warning">{OUTCOMES[line.outcome]}</span>}
              </p>
              {line.fields?.map(({ field, before, after }) => (
                <p key={field}>
                  <code>
                    {field}: {before === undefined ? "" : `${before} → `}
                    {after ?? "removed"}
                  </code>
                </p>
              ))}
            </div>
            <p class="muted">
              {shortTime(line.at)} · {line.by}
              {line.by === context.tokenId && <span class="tag">you</span>}
            </p>
          </li>
        ))}
      </ul>
      <Pager page={page} size={PAGE_SIZE} onTurn={setOffset} />
    </Card>
  );
}
