import { useMemo } from "preact/hooks";
import type { ReplayData } from "../../lib/pages/replay-data.js";
import { go, useAddress } from "../shared/address.js";
import { fromBase64 } from "../shared/bytes.js";
import { Frame } from "../shared/frame.js";
import { fromRecorded, recordFiles } from "./recording.js";
import { Replay } from "./replay.js";

export function ReplayPage({ data: { game, settings, files } }: { data: ReplayData }) {
  const { file } = useAddress();
  const setFile = (file: string) => go({ file, moment: undefined }, "replace");
  const chosen = files[Number(file) - 1] ? Number(file) - 1 : 0;
  const { name = "", moves = "", reviews, recorded } = files[chosen] ?? {};
  const loaded = useMemo(() => {
    if (recorded) return fromRecorded(recorded);
    const { recording, problems } = recordFiles(fromBase64(settings), fromBase64(moves), game);
    return { recording: recording && { ...recording, reviews }, problems };
  }, [chosen]);
  const kind = game ? `A replay of ${game}` : "A replay";
  const chooser = files.length > 1 && (
    <select aria-label="Moves file" value={chosen + 1} onChange={(event) => setFile(event.currentTarget.value)}>
      {files.map((file, index) => (
        <option key={index} value={index + 1}>
          {file.name}
        </option>
      ))}
    </select>
  );
  return (
    <Frame title={chooser ? kind : name} subtitle={chooser || kind}>
      <Replay key={chosen} loaded={loaded} linked />
    </Frame>
  );
}
