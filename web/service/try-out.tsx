import { useState } from "preact/hooks";
import type { Report } from "../../lib/engine/report/report.js";
import type { Sample } from "../../lib/pages/data.js";
import { type Loaded, recordFiles } from "../replay/recording.js";
import { Replay } from "../replay/replay.js";
import { Dialog } from "../shared/dialog.js";
import { Card } from "../shared/frame.js";
import { type ApiError, Client } from "./client.js";
import { ErrorView, FeedbackView } from "./feedback.js";
import { blobOf, type Draft, FileField } from "./file-field.js";

const bytesOf = async (draft: Draft): Promise<Uint8Array> => new Uint8Array(await blobOf(draft).arrayBuffer());

export function TryOut({ samples }: { samples: Sample[] }) {
  const [files, setFiles] = useState<{ game?: string; settings: Draft; moves: Draft }>(
    samples[0] ?? { settings: "", moves: "" },
  );
  const [{ report, error }, setResult] = useState<{ report?: Report; error?: ApiError }>({});
  const [replay, setReplay] = useState<Loaded>();
  const change = (changed: Partial<typeof files>) => {
    setFiles({ ...files, ...changed });
    setResult({});
  };
  const score = (event: Event) => {
    event.preventDefault();
    const form = new FormData();
    for (const field of ["settings", "moves"] as const) form.append(field, blobOf(files[field]), field);
    new Client()
      .under("evaluate")
      .post<Report>(form)
      .then(
        (report) => setResult({ report }),
        (error) => setResult({ error }),
      );
  };
  const watch = async () => setReplay(recordFiles(await bytesOf(files.settings), await bytesOf(files.moves)));

  return (
    <Card>
      <form onSubmit={score}>
        <div class="actions">
          <span class="muted">Samples</span>
          {samples.map((sample) => (
            <button
              key={sample.game}
              type="button"
              aria-pressed={sample.game === files.game}
              onClick={() => change(sample)}
            >
              {sample.game}
            </button>
          ))}
        </div>
        <div class="columns">
          <FileField
            label="Settings"
            draft={files.settings}
            onChange={(settings) => change({ settings, game: undefined })}
          />
          <FileField label="Moves" draft={files.moves} onChange={(moves) => change({ moves })} />
        </div>
        <div class="actions">
          <button type="submit" class="primary">
            Score
          </button>
          {report?.status === "scored" && (
            <button type="button" onClick={watch}>
              Replay
            </button>
          )}
        </div>
      </form>
      <ErrorView error={error} />
      <div role="status">{report && <FeedbackView report={report} />}</div>
      {replay && (
        <Dialog title={`A replay of ${report?.game}`} onClose={() => setReplay(undefined)}>
          <Replay loaded={replay} />
        </Dialog>
      )}
    </Card>
  );
}
