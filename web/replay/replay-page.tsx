import { useMemo, useState } from "preact/hooks";
import type { ReplayData } from "../../lib/pages/replay-data.js";
import { fromBase64 } from "../shared/bytes.js";
import { Frame } from "../shared/frame.js";
import { recordFiles } from "./recording.js";
import { Replay } from "./replay.js";

export function ReplayPage({ data: { game, settings, files } }: { data: ReplayData }) {
  const [chosen, choose] = useState(0);
  const { name = "", moves = "" } = files[chosen] ?? {};
  const loaded = useMemo(() => recordFiles(fromBase64(settings), fromBase64(moves), game), [settings, moves, game]);
  return (
    <Frame title={name} subtitle={game ? `A replay of ${game}` : "A replay"}>
      {files.length > 1 && (
        <select aria-label="Moves file" value={chosen} onChange={(event) => choose(Number(event.currentTarget.value))}>
          {files.map((file, index) => (
            <option key={index} value={index}>
              {file.name}
            </option>
          ))}
        </select>
      )}
      <Replay key={chosen} loaded={loaded} />
    </Frame>
  );
}
