import { useMemo } from "preact/hooks";
import { FileButton } from "../online/file-button.js";
import { choose, type Draft, textOf } from "./draft.js";

export function FileField({ label, draft, onChange }: { label: string; draft: Draft; onChange(draft: Draft): void }) {
  const bytes = typeof draft === "string" ? undefined : draft.bytes;
  const start = useMemo(() => bytes && textOf(bytes, 300), [bytes]);
  const drop = (event: DragEvent) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    choose(file).then(onChange);
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: dropping a file is a short cut for the button below
    <div class="field" onDragOver={(event) => event.preventDefault()} onDrop={drop}>
      {typeof draft === "string" ? (
        <label>
          {label}
          <textarea
            rows={7}
            spellcheck={false}
            autocapitalize="off"
            value={draft}
            onInput={(event) => onChange(event.currentTarget.value)}
          />
        </label>
      ) : (
        <div class="chosen">
          <p>
            {label}: <code>{draft.file.name}</code>
          </p>
          {start && <code class="excerpt">{start}</code>}
        </div>
      )}
      <div class="actions">
        <FileButton
          label={`Choose a ${label.toLowerCase()} file…`}
          onFiles={([file]) => file && choose(file).then(onChange)}
        />
        {typeof draft !== "string" && (
          <button type="button" onClick={() => onChange("")}>
            Type instead
          </button>
        )}
      </div>
    </div>
  );
}
