import { Fragment } from "preact";
import { useMemo } from "preact/hooks";
import type { ReportData } from "../../lib/pages/report-data.js";
import { grouped } from "../../lib/text/wording.js";
import { type Address, closeDialog, navigate, useAddress } from "../shared/address.js";
import { Dialog } from "../shared/dialog.js";
import { Frame, Tabs } from "../shared/frame.js";
import { AttentionView, Banners } from "./attention.js";
import { CopiesView } from "./copies/copies-view.js";
import { entrantsAt, filesAt } from "./data/filters.js";
import { Grading } from "./data/grading.js";
import { EntrantView } from "./entrant-view.js";
import { EntriesView } from "./entries-view.js";
import { EntryReplay } from "./entry-replay.js";
import { LevelsView } from "./levels/levels-view.js";
import { Link } from "./links.js";
import { StandingsView } from "./standings/standings-view.js";

const TABS = [
  { tab: "standings", name: "Standings", View: StandingsView },
  { tab: "levels", name: "Levels", View: LevelsView },
  { tab: "entries", name: "Entries", View: EntriesView },
  { tab: "copies", name: "Copies", View: CopiesView },
  { tab: "check", name: "To check", View: AttentionView },
] as const;

function Totals({ grading }: { grading: Grading }) {
  const entrants = (show: string) => [entrantsAt(grading, { show }).length, { show }] as const;
  const files = (show?: string) => [filesAt(grading, { show }).length, { tab: "entries", show }] as const;
  const totals: Record<string, readonly [number, Address]> = {
    Entrants: [grading.ranked.length, grading.onlyRanked],
    Entries: files(),
    Invalid: files("invalid"),
    Unmatched: files("unmatched"),
    Late: files("late"),
    Withheld: entrants("withheld"),
    ...(grading.data.listed && { "Sent nothing": entrants("nothing") }),
    Copies: [grading.data.copies.length, { tab: "copies" }],
  };
  return (
    <nav class="tiles" aria-label="Totals">
      {Object.entries(totals).map(([name, [count, to]]) => (
        <Link key={name} to={to}>
          {name} <b class={count > 0 ? undefined : "muted"}>{grouped(count)}</b>
        </Link>
      ))}
    </nav>
  );
}

const Tables = ({ names }: { names: string[] }) => (
  <span class="downloads">
    {names.map((name) => (
      <Fragment key={name}>
        {" · "}
        <a href={name}>{name}</a>
      </Fragment>
    ))}
  </span>
);

export function ReportPage({ data }: { data: ReportData }) {
  const grading = useMemo(() => new Grading(data), [data]);
  const top = useMemo(
    () => [<Totals key="totals" grading={grading} />, <Banners key="banners" grading={grading} />],
    [grading],
  );
  const address = useAddress();
  // Folders that bring their own settings have no standings, shared levels or copies.
  const hasStandings = data.levels.length > 0 || data.entrants.length > 0;
  const tabs = TABS.filter(({ tab }) => hasStandings || tab === "entries" || tab === "check");
  const { name, View } = tabs.find(({ tab }) => tab === address.tab) ?? tabs[0] ?? TABS[0];
  const entrant = address.entrant ? grading.entrant(address.entrant) : undefined;
  const file = address.file ? grading.file(address.file) : undefined;
  const senders = file?.senders.map((sender) => sender.name).join(" and ");
  return (
    <Frame
      title={data.title}
      subtitle={
        <>
          Grading report
          <Tables names={data.tables} />
        </>
      }
    >
      {top}
      <Tabs
        names={tabs.map((each) => each.name)}
        current={name}
        onPick={(picked) => navigate({ tab: TABS.find((each) => each.name === picked)?.tab })}
      />
      <View grading={grading} address={address} />
      {entrant && (
        <Dialog title={entrant.name} onClose={() => closeDialog("entrant")}>
          <EntrantView grading={grading} address={address} entrant={entrant} />
        </Dialog>
      )}
      {file && (
        <Dialog
          title={senders && file.result.level ? `${senders}: ${file.result.level}` : file.path}
          onClose={() => closeDialog("file")}
        >
          <EntryReplay grading={grading} file={file} />
        </Dialog>
      )}
    </Frame>
  );
}
