import type { ComponentProps } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Brief, Entries } from "../../../lib/api/schemas.js";
import { counted } from "../../../lib/text/wording.js";
import type { Client } from "../../online/client.js";
import { go } from "../../shared/address.js";
import { History } from "../history.js";
import { LevelView } from "./level-view.js";
import type { LevelBrief, LevelMark } from "./state.js";

const REFUSED: Record<string, string> = {
  "no-attempts-left": "No attempts left",
  "daily-limit": "Daily limit reached",
};

function stateOf({ attemptsUsed, refusal }: LevelBrief, mark?: LevelMark): string | undefined {
  if (attemptsUsed === undefined) return undefined;
  if (mark?.won) return "✓ Solved";
  if (!attemptsUsed && !mark?.entries) return "Not tried";
  if (mark?.won === undefined) return "Sent";
  return refusal ? (REFUSED[refusal.code] ?? "Not solved") : "Not solved yet";
}

function Tile({ level, mark, isCurrent }: { level: LevelBrief; mark?: LevelMark; isCurrent: boolean }) {
  const { id, points, practice, game } = level;
  const earned = mark?.points === undefined ? "" : `${mark.points} of `;
  return (
    <button
      type="button"
      class={mark?.won ? "level-tile solved" : "level-tile"}
      aria-pressed={isCurrent}
      onClick={() => go({ level: id, "entries-page": undefined })}
    >
      <b>{id}</b> <span>{practice ? "Practice" : earned + counted(points, "point")}</span>{" "}
      <small>{stateOf(level, mark) ?? game}</small>
    </button>
  );
}

interface Props {
  challenge: Client;
  brief: Brief;
  marks?: Entries;
  chosen?: string;
  isShown: boolean;
  history: Omit<ComponentProps<typeof History>, "entrant">;
  onEntered(): void;
}

export function Levels({ challenge, brief, marks, chosen, isShown, history, onEntered }: Props) {
  const { levels, entrant } = brief;
  const current = levels.find(({ id }) => id === chosen) ?? levels[0];
  const markOn = (level?: LevelBrief) => marks?.levels?.find(({ id }) => id === level?.id);
  // Once opened, a level stays mounted but hidden, so that a chosen file and a pending response are not lost.
  const seen = useRef(new Set<string | undefined>()).current.add(current?.id);
  const tiles = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    tiles.current?.querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest" });
  }, [isShown]);
  if (!current) return null;
  return (
    <div hidden={!isShown}>
      {levels.length > 1 && (
        <nav ref={tiles} class="level-tiles" aria-label="Levels">
          {levels.map((level) => (
            <Tile key={level.id} level={level} mark={markOn(level)} isCurrent={level === current} />
          ))}
        </nav>
      )}
      {levels
        .filter(({ id }) => seen.has(id))
        .map((level) => (
          <div key={level.id} hidden={level !== current}>
            <LevelView challenge={challenge} brief={brief} level={level} onEntered={onEntered} mark={markOn(level)} />
          </div>
        ))}
      {isShown && entrant && Boolean(markOn(current)?.entries) && (
        <History
          key={current.id}
          {...history}
          entrant={entrant}
          level={current.id}
          title="Your entries on this level"
        />
      )}
    </div>
  );
}
