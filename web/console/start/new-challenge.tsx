import { useRef, useState } from "preact/hooks";
import { CHOICES } from "../../../lib/challenge/config/fields.js";
import { isConfig } from "../../../lib/challenge/folder/layout.js";
import { counted, quote } from "../../../lib/text/wording.js";
import { type Client, inputError } from "../../online/client.js";
import { ErrorView } from "../../online/error-view.js";
import { FileButton } from "../../online/file-button.js";
import { go } from "../../shared/address.js";
import { textIn } from "../../shared/bytes.js";
import { Card } from "../../shared/frame.js";
import { useUnsavedWork } from "../../shared/unsaved-work.js";
import { type Change, sendChanges } from "../data/files.js";
import { makeLevel, solve } from "../data/levels.js";
import { Rules } from "../data/rules.js";
import { Unconfirmed } from "../data/write.js";
import { Choice, DEFAULT_GENERATOR, Difficulty, GameChoice, RecipeFlag } from "../levels/generator-fields.js";
import { useAction } from "../parts/use-action.js";
import { TextField } from "../parts/widgets.js";
import { type Feedback, FeedbackField } from "./feedback-field.js";
import { levelsOfSample, SAMPLE_NAMES } from "./samples.js";
import { inRequests, unpack } from "./unpack.js";

const SOURCES = ["A sample", "The generator", "A folder or zip"] as const;
const LEVEL_COUNTS = Array.from({ length: 20 }, (_, index) => index + 1);

/** Makes a challenge's id from its title, using only the characters that entrants' tokens allow. */
const idOf = (title: string): string =>
  title
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/[^a-z\d]+/g, "-")
    .slice(0, 64)
    .replace(/^-|-$/g, "");

function folderOf(
  title: string,
  feedback: Feedback,
  levels: { id: string; bytes: Uint8Array; par?: number }[],
): Change[] {
  const rules = {
    title,
    feedback,
    levels: Object.fromEntries(levels.map(({ id, par }) => [id, { points: 100, par }])),
  };
  const files = levels.map(({ id, bytes }) => ({ path: `levels/${id}.json`, bytes }));
  return [...files, new Rules("challenge.json", `${JSON.stringify(rules, null, 2)}\n`).change];
}

const rulesIn = (files: readonly Change[]): Rules => {
  const file = files.find(({ path }) => isConfig(path));
  return new Rules(file?.path ?? "challenge.json", file?.bytes && (textIn(file.bytes) ?? ""));
};

function feedbackOf(rules: Rules): Feedback {
  return CHOICES.feedback.options.find((option) => option === rules.keywordAt("feedback")) ?? CHOICES.feedback.default;
}

/** Puts the form's answers into the files' rules, and leaves alone what says the same already. */
function withAnswers(files: readonly Change[], title: string, feedback: Feedback): readonly Change[] {
  const given = rulesIn(files);
  if (!given.isReadable) return files;
  let rules = given;
  if (rules.textAt("title") !== title) rules = rules.with(["title"], title);
  if (feedbackOf(rules) !== feedback) rules = rules.with(["feedback"], feedback);
  return rules === given ? files : [...files.filter(({ path }) => path !== rules.path), rules.change];
}

export function NewChallenge({ api, taken }: { api: Client; taken: readonly string[] }) {
  const [title, setTitle] = useState("");
  const [typedId, setId] = useState<string>();
  const id = typedId ?? idOf(title);
  const [source, setSource] = useState<(typeof SOURCES)[number]>("A sample");
  const [sample, setSample] = useState(SAMPLE_NAMES[0] ?? "");
  const [generator, setGenerator] = useState({ ...DEFAULT_GENERATOR, difficulty: 2 });
  const [count, setCount] = useState(5);
  const [hardest, setHardest] = useState(6);
  const [uploaded, setUploaded] = useState<readonly Change[]>();
  const [pickedFeedback, setFeedback] = useState<Feedback>();
  // A folder with rules of its own may hide its levels on purpose.
  const hasOwnRules = source === "A folder or zip" && uploaded?.some(({ path }) => isConfig(path));
  const feedback = pickedFeedback ?? (hasOwnRules ? feedbackOf(rulesIn(uploaded ?? [])) : "replay");
  const [progress, setProgress] = useState("");
  /** The requests that remain if creating the challenge failed part of the way. */
  const unsent = useRef<{ id: string; requests: Change[][]; isBegun?: boolean } | undefined>(undefined);
  // A repeat sends the same files, so the form must not seem to take other answers.
  const isResuming = unsent.current?.id === id;
  const { run, onSubmit, isBusy, error } = useAction();
  const release = useUnsavedWork(title.trim() !== "" && "the new challenge");

  async function gather(): Promise<readonly Change[]> {
    if (source === "A folder or zip")
      return uploaded
        ? withAnswers(uploaded, title.trim(), feedback)
        : Promise.reject(inputError("Choose a folder or a zip first."));
    const levels = [];
    if (source === "A sample") {
      for (const level of levelsOfSample(sample)) levels.push({ ...level, par: (await solve(api, level.bytes)).steps });
      return folderOf(title.trim(), feedback, levels);
    }
    for (let index = 0; index < count; index++) {
      setProgress(`Making level ${index + 1} of ${count}…`);
      const difficulty = Math.round(
        generator.difficulty + ((hardest - generator.difficulty) * index) / (count - 1 || 1),
      );
      levels.push({ id: `level${index + 1}`, ...(await makeLevel(api, { ...generator, difficulty })) });
    }
    return folderOf(title.trim(), feedback, levels);
  }
  async function create() {
    if (taken.some((name) => name.toLowerCase() === id.toLowerCase()))
      throw inputError(`There is a challenge ${quote(id)} already. Choose another name.`);
    setProgress("Creating…");
    const requests = unsent.current?.id === id ? unsent.current.requests : inRequests(await gather());
    for (const [index, changes] of requests.entries()) {
      setProgress(`Storing part ${index + 1} of ${requests.length}…`);
      await sendChanges(api.under("challenges", id), changes).catch((error) => {
        // Generated levels differ each time, so the repeat must send these very files.
        if (error instanceof Unconfirmed) unsent.current = { ...unsent.current, id, requests: requests.slice(index) };
        else if (index === 0 && !unsent.current?.isBegun) unsent.current = undefined;
        throw error;
      });
      unsent.current = { id, requests: requests.slice(index + 1), isBegun: true };
    }
    release();
    go({ challenge: id, tab: "levels" });
  }
  const choose = (files: File[]) =>
    run(async () => {
      setUploaded(undefined);
      setProgress("Reading…");
      const unpacked = await unpack(files);
      setUploaded(unpacked);
      setTitle((typed) => typed || (rulesIn(unpacked).textAt("title") ?? ""));
    });

  return (
    <Card title="New challenge">
      <form onSubmit={onSubmit(create)}>
        <div class="fields">
          <TextField label="Title" required disabled={isResuming} value={title} onInput={setTitle} />
          <TextField
            label="Name in links"
            hint="Letters, digits, dots and dashes. It cannot be changed later."
            required
            pattern="[A-Za-z0-9][\w.\-]{0,63}"
            spellcheck={false}
            value={id}
            onInput={setId}
          />
        </div>
        <fieldset disabled={isResuming}>
          <fieldset class="actions">
            <legend>Start from</legend>
            {SOURCES.map((name) => (
              <button key={name} type="button" aria-pressed={name === source} onClick={() => setSource(name)}>
                {name}
              </button>
            ))}
          </fieldset>
          {source === "A sample" && (
            <div class="fields">
              <Choice label="Sample" values={SAMPLE_NAMES} value={sample} onPick={setSample} />
            </div>
          )}
          {source === "The generator" && (
            <div class="fields">
              <GameChoice generator={generator} onChange={setGenerator} />
              <Choice label="Levels" values={LEVEL_COUNTS} value={count} onPick={setCount} />
              <Difficulty
                label="First difficulty"
                value={generator.difficulty}
                onPick={(difficulty) => setGenerator({ ...generator, difficulty })}
              />
              <Difficulty label="Last difficulty" value={hardest} onPick={setHardest} />
              <RecipeFlag generator={generator} onChange={setGenerator} />
            </div>
          )}
          {source === "A folder or zip" && (
            <div class="actions">
              <FileButton label="Choose a folder…" takes="folder" onFiles={choose} />
              <FileButton label="Choose a zip…" onFiles={choose} />
              <span class="muted">
                {uploaded
                  ? `${counted(uploaded.length, "file")} chosen.`
                  : "It holds the levels, and may hold rules and entries."}
              </span>
            </div>
          )}
          <div class="fields">
            <FeedbackField value={feedback} onPick={setFeedback} />
          </div>
        </fieldset>
        <ErrorView error={error} />
        <div class="actions">
          <button type="submit" class="primary" aria-disabled={isBusy}>
            {error && isResuming ? "Try again" : "Create"}
          </button>
          <span class="muted" role="status">
            {isBusy ? progress : "Nobody can enter until you issue links or open sign-up."}
          </span>
        </div>
      </form>
    </Card>
  );
}
