import { useMemo } from "preact/hooks";
import { PluginError, unlessPluginFails } from "../../lib/engine/plugins/calls.js";
import type { HandoutLevel } from "../../lib/pages/handout-data.js";
import { download } from "../online/download.js";
import { Markdown } from "../online/markdown.js";
import { recordFiles } from "../replay/recording.js";
import { PlayDialog } from "../service/level/play.js";
import { ProgramBrief } from "../service/level/program-brief.js";
import { persisted, useDraft } from "../service/persisted.js";
import { fromBase64, utf8 } from "../shared/bytes.js";
import { useDialog } from "../shared/dialog.js";
import { RunResult } from "../shared/draws.js";
import { Card } from "../shared/frame.js";
import { ProblemList } from "../shared/problems.js";
import { mayDiscard } from "../shared/unsaved-work.js";

const SHOWN_RUNS = 5;

/** What the answer does, by the engine that will grade it. */
function Result({ settings, answer, maxRuns }: { settings: Uint8Array; answer: string; maxRuns?: number }) {
  const played = useMemo(() => unlessPluginFails(() => recordFiles(settings, utf8(answer))), [settings, answer]);
  if (played instanceof PluginError) return <p class="notice">{played.message}</p>;
  const runs = played.recording?.runs ?? [];
  return (
    <>
      {maxRuns !== undefined && runs.length > maxRuns && (
        <p class="notice">
          This is {runs.length} runs, and a file with more than {maxRuns} earns nothing.
        </p>
      )}
      {runs.slice(0, SHOWN_RUNS).map((run, index) => (
        <p key={index}>
          {runs.length > 1 && <span class="muted">{`Run ${index + 1} of ${runs.length} `}</span>}
          <RunResult run={run} wording={played.recording?.level.controls} />
        </p>
      ))}
      <ProblemList problems={played.problems.filter(({ file }) => file === "moves")} />
    </>
  );
}

interface Props {
  level: HandoutLevel;
  worth: string;
  maxRuns?: number;
  storageName: string[];
}

export function LevelView({ level, worth, maxRuns, storageName }: Props) {
  const { id, par, description, task, answerPath, file, program, hasView, draws = [] } = level;
  const settings = useMemo(() => file && fromBase64(file.settings), [file]);
  const [answer = "", setAnswer] = useDraft<string>("your answer", "answer", ...storageName);
  const [played, play] = useDialog("play");
  const fileName = answerPath.replace(/.*\//, "");
  const isEmpty = answer.trim() === "";
  const saved = persisted<string>("saved", ...storageName);
  const save = (moves: string) => {
    const isSafe = isEmpty || answer === moves || answer === saved.get();
    if (!isSafe && !mayDiscard("the answer that you typed and have not saved")) return;
    setAnswer(moves);
    saved.set(moves);
    download(fileName, moves);
  };
  const title = (
    <>
      <bdi>{id}</bdi> <span class="tag">{worth}</span> {par !== undefined && <span class="tag">Par {par}</span>}
    </>
  );
  if (program) {
    const downloads = draws.map(({ name, settings }) => ({ name, save: () => download(name, fromBase64(settings)) }));
    return (
      <div class="columns">
        <Card title={title}>
          {description && <Markdown text={description} />}
          <Markdown text={task} />
        </Card>
        <Card title="Your answer">
          <p>
            Hand it in as <code>{answerPath}</code>, or with the extension of your language.
          </p>
          <ProgramBrief program={program} hasView={hasView} downloads={downloads} />
        </Card>
      </div>
    );
  }
  return (
    <div class="columns">
      <Card title={title}>
        {description && <Markdown text={description} />}
        {file && settings ? (
          <div class="actions">
            <button type="button" class="primary" onClick={() => play(id)}>
              Play
            </button>
            <button type="button" onClick={() => download(file.name, settings)}>
              Download the level
            </button>
          </div>
        ) : (
          <p class="notice">Part of this level is secret, so it cannot be played here. Write your moves instead.</p>
        )}
        <Markdown text={task} />
      </Card>
      <Card title="Your answer">
        <div class="handout-answer">
          <label>
            Moves
            <textarea
              rows={7}
              spellcheck={false}
              autocapitalize="off"
              placeholder={settings && "Play the level, or write your moves here."}
              value={answer}
              onInput={(event) => setAnswer(event.currentTarget.value)}
            />
          </label>
          <div role="status">
            {settings && !isEmpty && <Result settings={settings} answer={answer} maxRuns={maxRuns} />}
          </div>
          <div class="actions">
            <button type="button" class="primary" disabled={isEmpty} onClick={() => save(answer)}>
              Save {fileName}
            </button>
          </div>
          <p class="muted">
            Hand it in as <code>{answerPath}</code>. Your work is kept in this browser.
          </p>
        </div>
      </Card>
      {played === id && settings && (
        <PlayDialog
          title={id}
          par={par}
          storageName={["play", ...storageName]}
          fetchSettings={async () => settings}
          sendLabel={`Save ${fileName}`}
          onSend={save}
          onClose={() => play()}
        />
      )}
    </div>
  );
}
