import { useState } from "preact/hooks";
import type { Activity, Issued } from "../../../lib/api/routes/admin/schemas.js";
import { inputError } from "../../online/client.js";
import { ErrorView, Loading } from "../../online/error-view.js";
import { useLoaded } from "../../online/use-loaded.js";
import { Dialog } from "../../shared/dialog.js";
import { Card } from "../../shared/frame.js";
import { Pager, useOffset } from "../../shared/paging.js";
import { useUnsavedWork } from "../../shared/unsaved-work.js";
import type { ConsoleContext } from "../data/context.js";
import type { Spec } from "../data/spec.js";
import { write } from "../data/write.js";
import { EntryList } from "../parts/entry-list.js";
import { Fields, useForm } from "../parts/form.js";
import { ZONE } from "../parts/times.js";
import { useAction } from "../parts/use-action.js";
import { ConfirmButton } from "../parts/widgets.js";
import { IssuedLinks, issue } from "./issue-links.js";

const PAGE_SIZE = 10;

export function entrantSpecs({ config }: ConsoleContext, entrant: string): Spec[] {
  const hasDeadline = config.at("closesAt") !== undefined || config.at("late") !== undefined;
  return [
    {
      path: ["entrants", entrant, "status"],
      label: "Status",
      kind: "choice",
      options: { "": "Ranked", hidden: "Hidden from the board", disqualified: "Banned and hidden" },
    },
    {
      path: ["extensions", entrant],
      label: "Extension until",
      kind: "time",
      hint: hasDeadline ? ZONE : "The challenge has no deadline yet.",
    },
    {
      path: ["entrants", entrant, "extraAttempts"],
      label: "Extra attempts",
      kind: "whole",
      hint: config.at("maxAttempts") === undefined ? "Attempts are not limited yet." : "On each level.",
    },
    { path: ["entrants", entrant, "name"], label: "Display name", kind: "text", hint: "What others see on the board." },
    { path: ["entrants", entrant, "note"], label: "Note", kind: "text", hint: "Only organisers see it." },
  ];
}

export const overrideSpecs = (entrant: string, level: string): Spec[] => [
  {
    path: ["overrides", entrant, level, "points"],
    label: `Points on ${level}`,
    kind: "number",
    placeholder: "As scored",
  },
  {
    path: ["overrides", entrant, level, "note"],
    label: `Reason on ${level}`,
    kind: "text",
    hint: "Only organisers and this entrant see it.",
  },
];

function Links({ context, entrant }: { context: ConsoleContext; entrant: string }) {
  const [links, setLinks] = useState<Issued["tokens"]>([]);
  const [isRevoked, setRevoked] = useState(false);
  const { run, error } = useAction();
  const renew = async () => {
    const issued = await issue(context, { entrant });
    setLinks((earlier) => [...earlier, ...issued]);
    setRevoked(false);
    context.done("Issued 1 link.");
  };
  const revoke = async () => {
    await write(context.challenge.under("tokens"), "DELETE", { query: { entrant } });
    setLinks([]);
    setRevoked(true);
    context.done("Revoked.");
  };
  return (
    <Card title="Links">
      <ErrorView error={error} />
      <div class="actions">
        <button type="button" onClick={() => run(renew)}>
          Issue a new link
        </button>
        <ConfirmButton label="Revoke" question="Stop all of their links?" onConfirm={() => run(revoke)} />
      </div>
      {isRevoked && <p role="status">Their links no longer work. Their entries are kept.</p>}
      <IssuedLinks context={context} links={links} dialog="entrant" />
    </Card>
  );
}

export function EntrantDialog({
  context,
  entrant,
  onClose,
}: {
  context: ConsoleContext;
  entrant: string;
  onClose(): void;
}) {
  const form = useForm(context.config);
  const [offset, setOffset] = useOffset(PAGE_SIZE, "entries-page");
  const query = { entrant, offset: String(offset), limit: String(PAGE_SIZE) };
  const { value: page, error } = useLoaded(
    () => context.challenge.under("activity").get<Activity>(query),
    [offset, context.version],
  );
  const release = useUnsavedWork(form.edits.length > 0 && `your changes for ${entrant}`, "entrant");
  const onDone = () => {
    release();
    form.reset();
    onClose();
  };
  const saving = useAction();
  const save = () => {
    const after = context.config.edited(form.edits);
    const withoutPoints = context.levels.find(
      ({ id }) => after.at("overrides", entrant, id) && after.at("overrides", entrant, id, "points") === undefined,
    );
    if (withoutPoints)
      throw inputError(`The reason on ${withoutPoints.id} has no points. Give them, or clear the reason too.`);
    context.propose({ title: `Changes for ${entrant}`, action: "Save", edits: form.edits, onDone });
  };
  return (
    <Dialog title={page?.entries[0]?.name ?? entrant} onClose={onClose}>
      <div class="columns">
        <Card title="Exceptions">
          <form onSubmit={saving.onSubmit(save)}>
            <fieldset disabled={!context.mayWrite}>
              <Fields form={form} specs={entrantSpecs(context, entrant)} />
              <h3>Overrides</h3>
              {context.levels.map(({ id }) => (
                <Fields key={id} form={form} specs={overrideSpecs(entrant, id)} />
              ))}
            </fieldset>
            <ErrorView error={saving.error} />
            {context.mayWrite && (
              <button type="submit" class="primary" disabled={form.edits.length === 0}>
                Review changes
              </button>
            )}
          </form>
        </Card>
        <div>
          <Card title="Entries">
            {page ? <EntryList context={context} page={page} /> : <Loading error={error} />}
            {page?.total === 0 && <p class="empty">No entries yet.</p>}
            {page && <Pager page={page} size={PAGE_SIZE} onTurn={setOffset} />}
          </Card>
          {context.mayWrite && <Links context={context} entrant={entrant} />}
        </div>
      </div>
    </Dialog>
  );
}
