import { useMemo, useState } from "preact/hooks";
import { everyRow, markIn } from "../../lib/challenge/marking/mark.js";
import type { Row } from "../../lib/challenge/marking/standings.js";
import type { ReportData } from "../../lib/pages/report-data.js";
import { grouped } from "../../lib/text/wording.js";
import { Replay } from "../replay/replay.js";
import { Dialog } from "../shared/dialog.js";
import { Card, Facts, Frame, Tabs } from "../shared/frame.js";
import { StandingsTable } from "../shared/standings-table.js";
import { FileList, Files, WithheldList } from "./files.js";
import { type Entry, Grading } from "./grading.js";
import { Levels } from "./level-view.js";

const TABS = ["Standings", "Levels", "Files to look at"] as const;

function EntryReplay({ grading, entry }: { grading: Grading; entry: Entry }) {
  const recording = useMemo(() => grading.recording(entry), [grading, entry]);
  if (recording) return <Replay loaded={{ recording, problems: [] }} />;
  return (
    <p class="notice">
      {entry.outcome === "invalid-settings" && "Its level is broken, so it was not played. "}
      {entry.outcome.startsWith("invalid-")
        ? entry.message
        : "This entry is too large for this page. Use movejudge run --replay on its file."}
    </p>
  );
}

export function ReportPage({ data }: { data: ReportData }) {
  const grading = useMemo(() => new Grading(data), [data]);
  const { title, levels } = data.standings;
  const rows = useMemo(() => everyRow(data.standings), [data]);
  const { entries } = grading;
  const [tab, setTab] = useState<string>(TABS[0]);
  const [entrant, setEntrant] = useState<Row>();
  const [replayed, setReplayed] = useState<Entry>();
  const totals = {
    Entrants: grouped(rows.length),
    Entries: grouped(entries.length),
    "Mean points": rows.length > 0 ? (rows.reduce((sum, row) => sum + row.points, 0) / rows.length).toFixed(1) : "–",
    Invalid: grouped(entries.filter(({ invalid }) => invalid).length),
    Late: grouped(entries.filter(({ late }) => late).length),
    Withheld: grouped(rows.filter(({ withheld }) => withheld).length),
    Skipped: grouped(data.status.skipped.length),
  };
  const replayMark = (row: Row, level: string) =>
    setReplayed(entries.find(({ path }) => path === markIn(row, level)?.entry));
  const ownFiles = entries.filter((entry) => entry.entrant === entrant?.entrant);

  return (
    <Frame title={title} subtitle="Grading report">
      <div class="totals">
        <Facts facts={totals} />
      </div>
      {data.status.problems.some(({ severity }) => severity === "error") && (
        <p class="notice">A level is invalid, so these points are too low. "{TABS[2]}" says what to mend.</p>
      )}
      {data.status.problems.some(({ severity }) => severity === "warning") && (
        <p class="notice">There are warnings. Read them under "{TABS[2]}" before you trust these points.</p>
      )}
      <Tabs names={TABS} current={tab} onPick={setTab} />
      {tab === "Standings" && (
        <Card>
          <StandingsTable levels={levels} rows={rows} onEntrant={setEntrant} onMark={replayMark} />
          {rows.length > 0 && <p class="muted">Choose a score to replay it, or a name for all their files.</p>}
        </Card>
      )}
      {tab === "Levels" && <Levels grading={grading} />}
      {tab === TABS[2] && <Files grading={grading} onReplay={setReplayed} />}
      {entrant && (
        <Dialog title={entrant.name} onClose={() => setEntrant(undefined)}>
          <WithheldList withheld={data.status.withheld?.filter((each) => each.entrant === entrant.entrant) ?? []} />
          <FileList title="Entries" files={ownFiles} onReplay={setReplayed} />
          {(entrant.unmatched > 0 || ownFiles.length === 0) && (
            <p class="notice">Files that answer no level are under "{TABS[2]}".</p>
          )}
        </Dialog>
      )}
      {replayed && (
        <Dialog title={replayed.path} onClose={() => setReplayed(undefined)}>
          <EntryReplay grading={grading} entry={replayed} />
        </Dialog>
      )}
    </Frame>
  );
}
