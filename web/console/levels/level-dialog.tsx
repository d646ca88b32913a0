import { useLayoutEffect, useState } from "preact/hooks";
import { nameKey } from "../../../lib/challenge/folder/names.js";
import { DEFAULT_FUEL, DEFAULT_MEMORY } from "../../../lib/text/limits.js";
import { inputError } from "../../online/client.js";
import { ErrorView, Loading } from "../../online/error-view.js";
import { FileButton } from "../../online/file-button.js";
import { useLoaded } from "../../online/use-loaded.js";
import { bytesOfFile } from "../../shared/bytes.js";
import { Dialog } from "../../shared/dialog.js";
import { Card } from "../../shared/frame.js";
import { useUnsavedWork } from "../../shared/unsaved-work.js";
import type { ConsoleContext } from "../data/context.js";
import { type Change, checkSize } from "../data/files.js";
import { fetchLevel, makeLevel, type StoredLevel, solve } from "../data/levels.js";
import { isSame, type Rules } from "../data/rules.js";
import type { Spec } from "../data/spec.js";
import { Fields, useForm } from "../parts/form.js";
import { useAction } from "../parts/use-action.js";
import { TextField } from "../parts/widgets.js";
import { DEFAULT_GENERATOR, Difficulty, GameChoice, RecipeFlag } from "./generator-fields.js";
import { LevelDetails } from "./level-details.js";

/** Stands for a new level in the address and the form's paths, since its name may change while the form is open. */
export const UNNAMED = "/";

const parOf = (id: string): Spec => ({
  path: ["levels", id, "par"],
  label: "Par",
  kind: "number",
  hint: "The steps, or the score, that earn full points.",
});

function programOf(id: string): Spec {
  const path = ["levels", id, "program"];
  const whole = (name: string, label: string, placeholder: string, hint: string): Spec => ({
    path: [...path, name],
    label,
    kind: "whole",
    placeholder,
    hint,
  });
  const options = { "": "As suits the game", true: "A move at a time", false: "All moves at once" };
  return {
    path,
    label: "Entries are programs",
    kind: "group",
    hint: "In Python, JavaScript or WebAssembly.",
    parts: [
      whole("draws", "Draws that count", "1", "More than one needs a recipe: “A different level for each entrant”."),
      whole("shown", "Shown draws", "1 for a recipe, else 0", "Entrants see them whole. They earn nothing."),
      whole("fuel", "Fuel", String(DEFAULT_FUEL), "Counted work for each draw."),
      whole("memory", "Memory", String(DEFAULT_MEMORY), "In MiB."),
      { path: [...path, "interactive"], label: "It plays", kind: "choice", options },
    ],
  };
}

export const levelSpecs = (id: string): Spec[] => [
  { path: ["levels", id, "points"], label: "Points", kind: "number", placeholder: "100" },
  parOf(id),
  {
    path: ["levels", id, "practice"],
    label: "Practice",
    kind: "flag",
    hint: "Shown whole, with no limits and no points.",
  },
  programOf(id),
  { path: ["levels", id, "description"], label: "Description", kind: "markdown" },
];

const deletionOf = ({ files }: StoredLevel): Change[] => files.map(({ path, etag }) => ({ path, etag }));

function replacementOf(level: StoredLevel, bytes: Uint8Array): Change[] {
  const { path, files } = level;
  if (path.endsWith("/")) return [...deletionOf(level), { path: `${path.slice(0, -1)}.json`, bytes }];
  return [{ path, bytes, etag: files.find((file) => file.path === path)?.etag }];
}

const withoutLevel = (id: string) => (rules: Rules) =>
  rules
    .namesAt("overrides")
    .reduce((left, entrant) => left.with(["overrides", entrant, id], undefined), rules.with(["levels", id], undefined));

function freeName({ levels }: ConsoleContext, number = levels.length + 1): string {
  const isTaken = (name: string) => levels.some(({ id }) => nameKey(id) === nameKey(name));
  while (isTaken(`level${number}`)) number++;
  return `level${number}`;
}

export function LevelDialog({
  context,
  level,
  onClose,
}: {
  context: ConsoleContext;
  level?: StoredLevel;
  onClose(): void;
}) {
  const form = useForm(context.config);
  const formId = level?.id ?? UNNAMED;
  const [name, setName] = useState(level?.id ?? freeName(context));
  const [generator, setGenerator] = useState({
    ...DEFAULT_GENERATOR,
    game: level?.game ?? context.levels.at(-1)?.game ?? DEFAULT_GENERATOR.game,
  });
  const [fresh, setFresh] = useState<Uint8Array>();
  const stored = useLoaded(async () => level && fetchLevel(context.challenge, level), [JSON.stringify(level?.files)]);
  const bytes = fresh ?? stored.value;
  const search = useLoaded(async () => bytes && { bytes, solved: await solve(context.api, bytes) }, [bytes]);
  const solved = search.value?.bytes === bytes ? search.value?.solved : undefined;
  // A replacement level gets its par from the solver, since the old par no longer applies.
  useLayoutEffect(
    () => fresh && form.type(parOf(formId), solved?.drawn ? "" : String(solved?.score ?? solved?.steps ?? "")),
    [fresh, solved, stored.value],
  );

  const release = useUnsavedWork((fresh !== undefined || form.edits.length > 0) && `your work on ${name}`, "edit");
  const onDone = () => {
    release();
    onClose();
  };
  const choosing = useAction();
  const saving = useAction();
  const choose = async (file: File) => {
    checkSize(file.name, file.size);
    setFresh(await bytesOfFile(file));
  };
  const discardFiles = () => {
    setFresh(undefined);
    form.discard(parOf(formId));
  };
  const save = () => {
    const id = name.trim();
    if (!level && /[/\\]|^\.|^readme/i.test(id))
      throw inputError('A name cannot hold a slash, or start with a dot or "readme".');
    const par = parOf(formId);
    const before = context.config.at(...par.path);
    // A replacement brings its par even if that is the old one, since somebody else may have stored another level's.
    const samePar =
      fresh && !form.edits.some(({ path }) => isSame(path, par.path)) ? [{ ...par, before, value: before }] : [];
    const edits = [...form.edits, ...samePar].map((edit) => ({ ...edit, path: edit.path.with(1, id) }));
    const files = fresh && (level ? replacementOf(level, fresh) : [{ path: `levels/${id}.json`, bytes: fresh }]);
    const action = fresh ? (level ? "Replace the level" : "Add the level") : "Save";
    context.propose({ title: level ? `Changes to ${id}` : `Add ${id}`, action, edits, files, discardFiles, onDone });
  };
  const remove = (level: StoredLevel) =>
    context.propose({
      title: `Delete ${level.id}, with its overrides`,
      action: "Delete the level",
      files: deletionOf(level),
      amend: withoutLevel(level.id),
      onDone,
    });

  return (
    <Dialog title={level?.id ?? "A new level"} onClose={onClose}>
      <div class="columns">
        <Card title={level && (fresh ? "The replacement" : "As it is now")}>
          {bytes ? (
            <LevelDetails bytes={bytes} solved={solved} />
          ) : (
            <Loading error={stored.error}>{level ? "Loading…" : "Generate a level, or choose its file."}</Loading>
          )}
          <ErrorView error={search.error} />
        </Card>
        <div>
          {context.mayWrite && (
            <Card title={level ? "Replace it" : "Make it"}>
              <div class="fields">
                <GameChoice generator={generator} onChange={setGenerator} />
                <Difficulty
                  label="Difficulty"
                  value={generator.difficulty}
                  onPick={(difficulty) => setGenerator({ ...generator, difficulty })}
                />
                <RecipeFlag generator={generator} onChange={setGenerator} />
              </div>
              <ErrorView error={choosing.error} />
              <div class="actions">
                <button
                  type="button"
                  aria-disabled={choosing.isBusy}
                  onClick={() => choosing.run(async () => setFresh((await makeLevel(context.api, generator)).bytes))}
                >
                  Generate
                </button>
                <FileButton label="Choose a file…" onFiles={([file]) => file && choosing.run(() => choose(file))} />
              </div>
            </Card>
          )}
          <Card>
            <form onSubmit={saving.onSubmit(save)}>
              <fieldset disabled={!context.mayWrite}>
                {!level && <TextField label="Name" required pattern=".*\S.*" value={name} onInput={setName} />}
                <Fields form={form} specs={levelSpecs(formId)} />
              </fieldset>
              <ErrorView error={saving.error} />
              {context.mayWrite && (
                <div class="actions">
                  <button
                    type="submit"
                    class="primary"
                    disabled={fresh ? !solved?.valid : !level || form.edits.length === 0}
                  >
                    Review changes
                  </button>
                  {level && context.levels.length > 1 && (
                    <button type="button" onClick={() => remove(level)}>
                      Delete…
                    </button>
                  )}
                </div>
              )}
            </form>
          </Card>
        </div>
      </div>
    </Dialog>
  );
}
