import { useMemo } from "preact/hooks";
import { Board } from "../../replay/board.js";
import { recordFiles } from "../../replay/recording.js";
import { Facts } from "../../shared/frame.js";

/** A level as it starts: its board if it has one, and otherwise what an entrant is told. */
export function LevelPicture({ settings }: { settings: Uint8Array }) {
  const level = useMemo(() => recordFiles(settings, undefined).recording?.level, [settings]);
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
