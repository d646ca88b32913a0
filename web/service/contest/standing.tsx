import type { Brief, Entries } from "../../../lib/api/schemas.js";
import { exact } from "../../../lib/challenge/marking/fraction.js";
import { grouped } from "../../../lib/text/wording.js";
import type { Client } from "../../online/client.js";
import { isAhead, useTimeLeft } from "../../online/clock.js";
import type { BoardPage } from "../../online/live-board.js";
import { backOff, useLoaded } from "../../online/use-loaded.js";
import { hasFreeze } from "./rules.js";

interface OwnStanding {
  marks?: Entries;
  place?: { rank?: number; total: number; isFrozen: boolean };
}

export const hasBoard = ({ role, board, feedback, opensAt }: Brief): boolean =>
  role === "organiser" || (feedback !== "none" && !isAhead(opensAt) && (role === "entrant" || board === "public"));

/** Loads an entrant's marks and rank. Only the rank is polled, and the marks are reloaded when `version` changes. */
export function useOwnStanding(challenge: Client, brief: Brief, changes: number): OwnStanding & { version: string } {
  const { entrant, levels, feedback } = brief;
  const isRanked = entrant !== undefined && hasBoard(brief);
  const { value: board } = useLoaded(
    async () => (isRanked ? challenge.under("standings").get<BoardPage>({ around: entrant, limit: "1" }) : undefined),
    [isRanked, changes],
    backOff(1000, 120_000),
  );
  const row = board?.rows.find((each) => each.entrant === entrant);
  const version = JSON.stringify([changes, row?.points, feedback, levels.map(({ attemptsUsed }) => attemptsUsed)]);
  const { value: marks } = useLoaded(
    async () => (entrant ? challenge.under("entries").get<Entries>({ marked: "true", limit: "1" }) : undefined),
    [version],
  );
  return { version, marks, place: board && { rank: row?.rank, total: board.total, isFrozen: Boolean(board.frozenAt) } };
}

function Figure({ name, value, note }: { name: string; value?: string; note?: string }) {
  return (
    <div>
      <dt>{name}</dt>
      <dd>
        <b>{value}</b> {note}
      </dd>
    </div>
  );
}

function Countdown({ brief }: { brief: Brief }) {
  const { opensAt, late, closesAt, feedback } = brief;
  const revealAt = feedback === "none" || hasFreeze(brief) ? brief.revealAt : undefined;
  const dueAt = late && (!closesAt || Date.parse(late.dueAt) < Date.parse(closesAt)) ? late.dueAt : undefined;
  const times = { "Opens in": opensAt, "Due in": dueAt, "Closes in": closesAt, "Results in": closesAt && revealAt };
  const [name, time] = Object.entries(times).find(([, time]) => isAhead(time)) ?? [];
  const left = useTimeLeft(time);
  return name ? <Figure name={name} value={left} /> : null;
}

export function Standing({ brief, own: { marks, place } }: { brief: Brief; own: OwnStanding }) {
  const worth = exact(brief.levels.reduce((sum, { points }) => sum + points, 0));
  return (
    <dl class="standing">
      {place && (
        <Figure
          name={place.isFrozen ? "Frozen rank" : "Your rank"}
          value={place.rank ? grouped(place.rank) : "–"}
          note={place.rank ? `of ${grouped(place.total)}` : undefined}
        />
      )}
      {marks?.points !== undefined && <Figure name="Your points" value={String(marks.points)} note={`of ${worth}`} />}
      <Countdown brief={brief} />
    </dl>
  );
}
