import { useMemo } from "preact/hooks";
import { loadLevel } from "../../../lib/engine/load.js";
import { Board } from "../../replay/grid/board.js";
import { Facts } from "../../shared/frame.js";
import { PAGE_GAMES } from "../../shared/games.js";

/** A level as it starts: its board if it has one, and otherwise what an entrant is told. */
export function LevelPicture({ settings }: { settings: Uint8Array }) {
  const level = useMemo(() => loadLevel(settings, PAGE_GAMES).level, [settings]);
  if (!level) return null;
  const { grid, rows } = level.picture(level.start());
  if (grid)
    return (
      <div class="picture">
        <Board grid={grid} trail={[]} />
      </div>
    );
  return rows ? <pre class="picture">{rows.join("\n")}</pre> : <Facts facts={level.brief} />;
}
