import { useMemo } from "preact/hooks";
import { nameSearch } from "../../lib/text/name-search.js";
import { counted } from "../../lib/text/wording.js";
import { Card } from "../shared/frame.js";
import { SearchField } from "../shared/search-field.js";
import { FILE_TESTS, filesAt, findingsAt } from "./data/filters.js";
import type { SentFile } from "./data/grading.js";
import { type Finding, useSurvey } from "./data/surveys.js";
import { FileList } from "./file-list.js";
import { FilterBar } from "./filter-bar.js";
import { Working } from "./levels/level-view.js";
import { refine } from "./links.js";
import { peopleOf } from "./standings/order.js";
import type { ViewProps } from "./standings/standings-view.js";

const searchFiles = nameSearch((item: SentFile | Finding) => {
  const { path, senders } = "file" in item ? item.file : item;
  return senders.length > 0 ? senders.flatMap((sender) => peopleOf(sender, path)) : [[path]];
});

export function EntriesView({ grading, address }: ViewProps) {
  const { q = "", show, level, outcome, tile, place, mistake } = address;
  const survey = useSurvey(grading, mistake ? "mistakes" : tile || place ? "endings" : undefined, level);
  const found = survey?.isDone ? survey.found : undefined;
  const items = useMemo(() => {
    const filters = { show, level, outcome, tile, place, mistake };
    return searchFiles<SentFile | Finding>(survey ? findingsAt(found ?? [], filters) : filesAt(grading, filters), q);
  }, [grading, survey, found, q, show, level, outcome, tile, place, mistake]);
  return (
    <Card>
      <div class="filters">
        <SearchField label="Search names and files" value={q} onInput={(typed) => refine({ q: typed })} />
        <FilterBar grading={grading} address={address} all="All entries" kinds={FILE_TESTS} />
        <span class="muted found">{counted(items.length, survey ? "run" : "file")}</span>
      </div>
      {survey && !found ? <Working survey={survey} /> : items.length === 0 && <p class="empty">No file fits.</p>}
      <FileList items={items} size={50} />
    </Card>
  );
}
