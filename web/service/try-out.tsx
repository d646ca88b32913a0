import { useRef, useState } from "preact/hooks";
import type { Report } from "../../lib/engine/report/report.js";
import type { Sample } from "../../lib/pages/data.js";
import { type ApiError, Client } from "../online/client.js";
import { ErrorView } from "../online/error-view.js";
import { type Loaded, recordFiles } from "../replay/recording.js";
import { Replay } from "../replay/replay.js";
import { Dialog, useTransientDialog } from "../shared/dialog.js";
import { Card } from "../shared/frame.js";
import { mayDiscard, useUnsavedWork } from "../shared/unsaved-work.js";
import { FeedbackView } from "./feedback-view.js";
import { FileField } from "./file-field.js";
import { bytesOf, type FileInput } from "./file-input.js";

interface Result {
  report?: Report;
  error?: ApiError;
  isScoring?: boolean;
  /** Records a replay of exactly the bytes that were scored. */
  record?(): Loaded;
}

async function evaluate(files: { settings: FileInput; moves: FileInput }): Promise<Result> {
  const settings = await bytesOf(files.settings);
  const moves = await bytesOf(files.moves);
  const form = new FormData();
  for (const [field, bytes] of Object.entries({ settings, moves })) form.append(field, new Blob([bytes]), field);
  return {
    report: await new Client().under("evaluate").post<Report>(form),
    record: () => recordFiles(settings, moves),
  };
}

export function TryOut({ samples }: { samples: Sample[] }) {
  const [files, setFiles] = useState<{ game?: string; settings: FileInput; moves: FileInput }>(
    samples[0] ?? { settings: "", moves: "" },
  );
  const [{ report, error, isScoring, record }, setResult] = useState<Result>({});
  const [replay, setReplay] = useTransientDialog<Loaded>("replay");
  const isTyped = (field: "settings" | "moves") => {
    const text = files[field];
    return typeof text === "string" && text.trim() !== "" && !samples.some((sample) => sample[field] === text);
  };
  const work = (isTyped("settings") || isTyped("moves")) && "what you typed";
  useUnsavedWork(work);
  // Requests are numbered, so that the response to an outdated one can be ignored.
  const latestRequest = useRef(0);
  const change = (changed: Partial<typeof files>) => {
    latestRequest.current++;
    setFiles((files) => ({ ...files, ...changed }));
    setResult({});
  };
  const score = async (event: Event) => {
    event.preventDefault();
    const request = ++latestRequest.current;
    setResult({ isScoring: true });
    const result = await evaluate(files).catch((error) => ({ error }));
    if (request === latestRequest.current) setResult(result);
  };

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
              onClick={() => (!work || mayDiscard(work)) && change(sample)}
            >
              {sample.game}
            </button>
          ))}
        </div>
        <div class="columns">
          <FileField
            label="Settings"
            input={files.settings}
            onChange={(settings) => change({ settings, game: undefined })}
          />
          <FileField label="Moves" input={files.moves} onChange={(moves) => change({ moves })} />
        </div>
        <div class="actions">
          <button type="submit" class="primary">
            Score
          </button>
          {report?.status === "scored" && (
            <button type="button" onClick={() => setReplay(record?.())}>
              Replay
            </button>
          )}
        </div>
      </form>
      <ErrorView error={error} />
      <div role="status">{report ? <FeedbackView report={report} /> : isScoring && <p class="muted">Scoring…</p>}</div>
      {replay && (
        <Dialog title={`A replay of ${report?.game}`} onClose={() => setReplay(undefined)}>
          <Replay loaded={replay} />
        </Dialog>
      )}
    </Card>
  );
}
