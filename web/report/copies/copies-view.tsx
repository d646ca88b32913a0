import { useMemo } from "preact/hooks";
import type { CopyGroup } from "../../../lib/challenge/copies/finder.js";
import { nameSearch } from "../../../lib/text/name-search.js";
import { Card } from "../../shared/frame.js";
import { usePage } from "../../shared/paging.js";
import { SearchField } from "../../shared/search-field.js";
import { copiesOf } from "../data/filters.js";
import type { Entrant, Grading } from "../data/grading.js";
import { movesOfRun, recordingOf } from "../data/replays.js";
import { EntrantLink } from "../file-list.js";
import { FilterButton } from "../filter-bar.js";
import { Link, refine, replayOf } from "../links.js";
import { peopleOf } from "../standings/order.js";
import type { ViewProps } from "../standings/standings-view.js";
import { Routes } from "./routes.js";

/** The most routes drawn together, one for each colour. */
const MAX_DRAWN = 6;

/** The routes of a group's members. Under a recipe all are played on the winner's level, where a copy is visible. */
function routesOf(grading: Grading, { members }: CopyGroup) {
  const played = members.slice(0, MAX_DRAWN).flatMap(({ entrant, path, run }) => {
    const file = grading.file(path);
    const recording = file && recordingOf(grading.data, file);
    const name = grading.entrant(entrant)?.name ?? entrant;
    return recording
      ? { name, level: recording.level, won: recording.runs[run]?.won, moves: movesOfRun(recording.moves, run), path }
      : [];
  });
  const level = (played.find(({ won }) => won) ?? played[0])?.level;
  return { level, routes: played.filter((each) => String(each.level.moveNames) === String(level?.moveNames)) };
}

function Group({ grading, group }: { grading: Grading; group: CopyGroup }) {
  const { level, routes } = useMemo(() => routesOf(grading, group), [grading, group]);
  const number = grading.data.copies.indexOf(group) + 1;
  const { shown, pager } = usePage(group.members, MAX_DRAWN, `members-page.${number}`);
  return (
    <Card title={`Group ${number}: ${group.level}`}>
      <div class="columns">
        <div>
          <ul class="rows">
            {shown.map(({ entrant, path, run, why }) => (
              <li key={entrant}>
                <div>
                  <p class="senders">
                    <span class={`swatch member-${routes.findIndex((route) => route.path === path)}`} />
                    <EntrantLink entrant={grading.entrant(entrant) as Entrant} />
                  </p>
                  <p>{why}</p>
                  <code>{path}</code>
                </div>
                <Link class="button" aria-label={`Replay ${path}`} to={replayOf(path, run)}>
                  Replay
                </Link>
              </li>
            ))}
          </ul>
          {pager}
        </div>
        <div>{level && <Routes level={level} routes={routes} />}</div>
      </div>
    </Card>
  );
}

export function CopiesView({ grading, address }: ViewProps) {
  const { copies } = grading.data;
  const { member, q } = address;
  const searchGroups = useMemo(
    () =>
      nameSearch(({ level, members }: CopyGroup) =>
        members.flatMap(({ entrant }) => peopleOf(grading.entrant(entrant) as Entrant, level)),
      ),
    [grading],
  );
  const groups = searchGroups(member ? copiesOf(grading, member) : copies, q);
  const { shown, pager } = usePage(groups, 5);
  if (copies.length === 0) return <p class="empty">No entrants' moves match beyond what a best route explains.</p>;
  return (
    <>
      <div class="filters">
        <SearchField label="Search names and levels" value={q ?? ""} onInput={(typed) => refine({ q: typed })} />
        {member && <FilterButton name="member">Groups of {grading.entrant(member)?.name ?? member}</FilterButton>}
        <span class="muted">A match is a lead, not proof. No grade depends on it.</span>
      </div>
      {shown.length === 0 && <p class="empty">No group fits that search.</p>}
      {shown.map((group) => (
        <Group key={copies.indexOf(group)} grading={grading} group={group} />
      ))}
      {pager}
    </>
  );
}
