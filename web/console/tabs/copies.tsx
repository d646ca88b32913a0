import type { Copies } from "../../../lib/api/routes/admin/schemas.js";
import { csvText } from "../../../lib/formats/csv/write.js";
import { counted } from "../../../lib/text/wording.js";
import { download } from "../../online/download.js";
import { Loading } from "../../online/error-view.js";
import { useLoaded } from "../../online/use-loaded.js";
import { go, useAddress } from "../../shared/address.js";
import { Card } from "../../shared/frame.js";
import { usePage } from "../../shared/paging.js";
import type { ConsoleContext } from "../data/context.js";
import { LevelFilter, LinkButton } from "../parts/widgets.js";

const tableOf = ({ groups }: Copies): string[][] => [
  ["group", "level", "entrant", "path", "why"],
  ...groups.flatMap(({ level, members }, index) =>
    members.map(({ entrant, path, why }) => [String(index + 1), level, entrant, path, why]),
  ),
];

function Groups({ context, level }: { context: ConsoleContext; level: string }) {
  const { value, error } = useLoaded(() => context.challenge.under("copies").get<Copies>(level ? { level } : {}), []);
  const { shown, pager } = usePage(value?.groups ?? [], 10);
  if (!value) return <Loading error={error}>Comparing entries…</Loading>;
  return (
    <>
      {value.unchecked > 0 && (
        <p class="notice">
          The search is cut short: {counted(value.unchecked, "entry", "entries")} could not be played in time. Choose
          one level, or grade an export of the challenge.
        </p>
      )}
      {value.groups.length === 0 && (
        <p class="empty">No copies were found among {counted(value.checked, "entry", "entries")}.</p>
      )}
      {shown.map(({ level, members }) => (
        <Card key={members.map(({ path }) => path).join()} title={`${counted(members.length, "entrant")} on ${level}`}>
          <ul class="rows">
            {members.map(({ entrant, path, why }) => (
              <li key={path}>
                <div>
                  <LinkButton onClick={() => context.openEntrant(entrant)}>{entrant}</LinkButton>
                  <p class="muted">{why}</p>
                </div>
                <button type="button" onClick={() => context.watch(path)}>
                  Replay
                </button>
              </li>
            ))}
          </ul>
        </Card>
      ))}
      {pager}
      {value.groups.length > 0 && (
        <button type="button" onClick={() => download(`${context.id}-similar.csv`, csvText(tableOf(value)))}>
          Download as CSV
        </button>
      )}
    </>
  );
}

export function CopiesTab({ context }: { context: ConsoleContext }) {
  const { level = "" } = useAddress();
  return (
    <>
      <div class="actions">
        <LevelFilter context={context} value={level} onPick={(level) => go({ level, page: undefined })} />
        <p class="muted">
          Moves that match beyond what a shared best route explains. A match is a lead, and changes no points.
        </p>
      </div>
      <Groups key={level} context={context} level={level} />
    </>
  );
}
