import { useRef, useState } from "preact/hooks";
import type { Issued } from "../../../lib/api/routes/admin/schemas.js";
import { csvText } from "../../../lib/formats/csv/write.js";
import { identityOf } from "../../../lib/text/identity.js";
import { counted } from "../../../lib/text/wording.js";
import type { ApiError } from "../../online/client.js";
import { CopyField } from "../../online/copy-field.js";
import { download } from "../../online/download.js";
import { ErrorView } from "../../online/error-view.js";
import { FileButton } from "../../online/file-button.js";
import { bytesOfFile, toBase64 } from "../../shared/bytes.js";
import { Card } from "../../shared/frame.js";
import { mayDiscard, useUnsavedWork } from "../../shared/unsaved-work.js";
import { type ConsoleContext, linkTo } from "../data/context.js";
import { Unconfirmed, write } from "../data/write.js";
import { listFirstFew } from "../parts/list-first-few.js";
import { useAction } from "../parts/use-action.js";
import { Labelled } from "../parts/widgets.js";

type Links = Issued["tokens"];

const NAMES_PER_REQUEST = 500;
const MOST_SHOWN = 5;
const TYPED_NAMES = "the names that you typed";

export const issue = async ({ challenge }: ConsoleContext, request: object): Promise<Links> =>
  (await write<Issued>(challenge.under("tokens"), "POST", { body: JSON.stringify(request) })).tokens;

async function previewIssue({ challenge }: ConsoleContext, request: object): Promise<Links> {
  const options = { query: { preview: "true" }, body: JSON.stringify(request) };
  return (await challenge.under("tokens").send<Issued>("POST", options, (answer) => answer.json())).tokens;
}

export function IssuedLinks({ context, links, dialog }: { context: ConsoleContext; links: Links; dialog?: string }) {
  const rows = links.map(({ entrant, token = "", name }) => [entrant, linkTo({ token }), ...(name ? [name] : [])]);
  const headings = ["entrant", "link", ...(links.some(({ name }) => name) ? ["name"] : [])];
  const [kept, setKept] = useState(new Set<string | undefined>());
  const keep = (more: (string | undefined)[]) => setKept((earlier) => new Set([...earlier, ...more]));
  const unkept = rows.filter(([, link]) => !kept.has(link)).length;
  useUnsavedWork(unkept > 0 && `${counted(unkept, "new link")} that you have not copied or downloaded`, dialog);
  const save = () => {
    download(`${context.id}-links.csv`, csvText([headings, ...rows]));
    keep(rows.map(([, link]) => link));
  };
  if (rows.length === 0) return null;
  return (
    <div class="receipt">
      <p class="notice" role="status">
        {counted(rows.length, "link")} issued. Keep {rows.length === 1 ? "it" : "them"} now: a link cannot be shown
        again.
      </p>
      {rows.slice(-MOST_SHOWN).map(([entrant, link = "", name]) => (
        <div key={link}>
          <bdi>{name ? `${name} (${entrant})` : entrant}</bdi>
          <CopyField label={`The link of ${entrant}`} value={link} onCopy={() => keep([link])} />
        </div>
      ))}
      <button type="button" onClick={save}>
        Download as CSV
      </button>
    </div>
  );
}

export function IssueLinks({ context }: { context: ConsoleContext }) {
  const [typed, setTyped] = useState("");
  const [roster, setRoster] = useState<{ file: File; column: string }>();
  const [known, setKnown] = useState<string[]>([]);
  const [links, setLinks] = useState<Links>([]);
  const { run, onSubmit, isBusy, error } = useAction();
  const [listed, setListed] = useState(new Map<string, Pick<Links[number], "name" | "accounts">>());
  const names = [...new Map(typed.split("\n").map((name) => [identityOf(name), name.trim()])).values()].filter(Boolean);
  // Names that were read from a roster are still in that file.
  const isTyped = names.some((name) => !listed.has(identityOf(name)));
  useUnsavedWork(isTyped && TYPED_NAMES);
  /** The names of a request that failed. It may have put them in use, so its repeat is not checked again. */
  const sent = useRef<string | undefined>(undefined);
  const show = (names: string[]) => {
    setTyped(names.join("\n"));
    setKnown([]);
  };

  const readRoster = async (file: File, column = "") => {
    if (isTyped && !mayDiscard(TYPED_NAMES)) return;
    setRoster({ file, column });
    const request = { roster: toBase64(await bytesOfFile(file)), column: column.trim() || undefined };
    const found = await previewIssue(context, request).catch((error: ApiError) => {
      for (const problem of error.problems ?? [])
        problem.message = problem.message.replace("with --column", "in the field below");
      throw error;
    });
    setListed(new Map(found.map(({ entrant, name, accounts }) => [identityOf(entrant), { name, accounts }])));
    show(found.map(({ entrant }) => entrant));
  };
  const issueAll = async (entrants: string[]) => {
    show(entrants);
    for (let start = 0; start < entrants.length; start += NAMES_PER_REQUEST) {
      const part = entrants.slice(start, start + NAMES_PER_REQUEST);
      const people = part.map((entrant) => ({ entrant, ...listed.get(identityOf(entrant)) }));
      sent.current = entrants.slice(start).join("\n");
      const issued = await issue(context, { entrants: people });
      sent.current = undefined;
      setLinks((earlier) => [...earlier, ...issued]);
      show(entrants.slice(start + NAMES_PER_REQUEST));
    }
    setRoster(undefined);
    context.done(`Issued ${counted(entrants.length, "link")}.`);
  };
  const check = async () => {
    const taken = (await previewIssue(context, { entrants: names })).filter(({ isKnown }) => isKnown);
    if (taken.length > 0) setKnown(taken.map(({ entrant }) => entrant));
    else await issueAll(names);
  };
  const knownIdentities = new Set(known.map(identityOf));
  const others = names.filter((name) => !knownIdentities.has(identityOf(name)));
  return (
    <Card title="Issue links">
      <form
        onSubmit={onSubmit(
          known.length > 0 || (error instanceof Unconfirmed && typed === sent.current) ? () => issueAll(names) : check,
        )}
      >
        <Labelled label="Names" hint="One on each line. A link lets one entrant in, with no password.">
          {(control) => (
            <textarea
              {...control}
              rows={5}
              required
              value={typed}
              onInput={(event) => show([event.currentTarget.value])}
            />
          )}
        </Labelled>
        <ErrorView error={error} />
        {roster && (
          <Labelled label={`Column of ${roster.file.name}`} hint="Leave it empty for the likeliest one.">
            {(control) => (
              <div class="actions">
                <input
                  {...control}
                  type="text"
                  value={roster.column}
                  onInput={(event) => setRoster({ ...roster, column: event.currentTarget.value })}
                />
                <button type="button" onClick={() => run(() => readRoster(roster.file, roster.column))}>
                  Read again
                </button>
              </div>
            )}
          </Labelled>
        )}
        {known.length > 0 && (
          <p class="notice" role="alert">
            Already in use: {listFirstFew(known)}. A further link opens the same entries, and is refused for a name that
            somebody signed up with.
          </p>
        )}
        <div class="actions">
          <button type="submit" class="primary" aria-disabled={isBusy}>
            {names.length > 0 ? `Issue ${counted(names.length, "link")}` : "Issue links"}
            {known.length > 0 && " anyway"}
          </button>
          {known.length > 0 && others.length > 0 && (
            <button type="button" onClick={() => run(() => issueAll(others))}>
              Only the new names
            </button>
          )}
          <FileButton label="Read a roster…" onFiles={([file]) => file && run(() => readRoster(file))} />
        </div>
      </form>
      <IssuedLinks context={context} links={links} />
    </Card>
  );
}
