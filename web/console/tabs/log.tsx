import { useEffect, useState } from "preact/hooks";
import type { Log } from "../../../lib/api/routes/admin/schemas.js";
import { objectIn } from "../../../lib/formats/json/edits.js";
import { counted } from "../../../lib/text/wording.js";
import { Loading } from "../../online/error-view.js";
import { useLoaded } from "../../online/use-loaded.js";
import { Card } from "../../shared/frame.js";
import { Pager, useOffset } from "../../shared/paging.js";
import type { ConsoleContext } from "../data/context.js";
import { type Spec, wordsFor } from "../data/spec.js";
import { entrantSpecs, overrideSpecs } from "../entrants/entrant-dialog.js";
import { levelSpecs } from "../levels/level-dialog.js";
import { FieldChange } from "../parts/difference.js";
import { listFirstFew } from "../parts/list-first-few.js";
import { LossList } from "../parts/losses.js";
import { shortTime } from "../parts/times.js";
import { LinkButton } from "../parts/widgets.js";
import { RULE_SPECS } from "./rule-specs.js";

const PAGE_SIZE = 25;
const OUTCOMES = { done: undefined, refused: "not stored", unsure: "not confirmed" };

function summaryOf({ action, files = [], entrants = [] }: Log["lines"][number]): string {
  if (action === "rescore") return "Had every entry scored again";
  if (action === "enter") return `Entered for ${listFirstFew(entrants)}: ${files[0]?.path}`;
  if (action === "issue-tokens") return `Issued ${counted(entrants.length, "link")}: ${listFirstFew(entrants)}`;
  if (action === "revoke-tokens") return `Revoked the links of ${listFirstFew(entrants)}`;
  return listFirstFew(files.map(({ how, path }) => `${how} ${path}`)).replace(/^./, (first) => first.toUpperCase());
}

type Field = NonNullable<Log["lines"][number]["fields"]>[number];

/** The form's field that the log means by a dotted path, with a label that says whose it is. */
function specOf(context: ConsoleContext, field: string): Spec | undefined {
  const [, ...names] = field.split(".");
  const owner = names.slice(0, -1).join(".");
  const last = names.at(-1) ?? "";
  const of = (whose: string) => (spec: Spec) => ({ ...spec, label: `${whose}: ${spec.label}` });
  const specs: Spec[] = [
    ...Object.values(RULE_SPECS).flat(),
    ...levelSpecs(owner).map(of(owner)),
    ...[owner, names.join(".")].flatMap((entrant) => entrantSpecs(context, entrant).map(of(entrant))),
    { path: ["overrides", owner, last], label: `${owner}: Override`, kind: "text", parts: overrideSpecs(owner, last) },
    { path: ["announcements", owner, "text"], label: `Announcement ${Number(owner) + 1}`, kind: "markdown" },
    { path: ["announcements", owner, "at"], label: `Announcement ${Number(owner) + 1}: Shown from`, kind: "time" },
  ];
  return specs.find(({ path }) => path.join(".").toLowerCase() === field.toLowerCase());
}

function LoggedField({ context, field, before, after }: Field & { context: ConsoleContext }) {
  const spec = specOf(context, field);
  const words = (json?: string) => {
    // Earlier releases kept only the start of a long value, which is not valid JSON.
    const parsed = json && objectIn(`{"value": ${json}}`);
    return wordsFor(parsed ? Object.values(parsed)[0] : json, spec, context.config.timeZone);
  };
  if (before === undefined && after === undefined) return <p>{field}</p>;
  return <FieldChange label={spec?.label ?? field} old={words(before)} now={words(after)} />;
}

const MOST_UNFOLDED = 10;

function LoggedFields({ context, fields }: { context: ConsoleContext; fields: Field[] }) {
  const [isUnfolded, unfold] = useState(fields.length <= MOST_UNFOLDED);
  if (!isUnfolded) return <LinkButton onClick={() => unfold(true)}>Show {counted(fields.length, "field")}</LinkButton>;
  return (
    <>
      {fields.map((field, index) => (
        <LoggedField key={index} context={context} {...field} />
      ))}
    </>
  );
}

export function LogTab({ context }: { context: ConsoleContext }) {
  const [size, setSize] = useState(PAGE_SIZE);
  const [offset, setOffset] = useOffset(size);
  const query = { offset: String(offset), limit: String(size) };
  const { value: page, error } = useLoaded(
    () => context.challenge.under("log").get<Log>(query),
    [offset, size, context.version],
  );
  // Values are logged whole, so a page of lines may be too large for one answer.
  useEffect(() => {
    if (error?.status === 413) setSize(1);
  }, [error]);
  if (!page) return <Loading error={error} />;
  return (
    <Card>
      <p class="muted">
        Changes made here or through the API. A token is named by its id, as in “movejudge token list”.
      </p>
      {page.total === 0 && <p class="empty">Nothing has been changed yet.</p>}
      <ul class="rows">
        {page.lines.map((line, index) => (
          <li key={`${line.at} ${index}`}>
            <div>
              <p>
                {summaryOf(line)} {OUTCOMES[line.outcome] && <span class="tag warning">{OUTCOMES[line.outcome]}</span>}
              </p>
              {line.fields && <LoggedFields context={context} fields={line.fields} />}
              {line.losses && <LossList losses={line.losses} verb="Lost" />}
            </div>
            <p class="muted">
              {shortTime(line.at)} · {line.by}
              {line.by === context.tokenId && <span class="tag">you</span>}
            </p>
          </li>
        ))}
      </ul>
      <Pager page={page} size={size} onTurn={setOffset} />
    </Card>
  );
}
