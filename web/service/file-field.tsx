import { useMemo, useRef } from "preact/hooks";
import { choose, type Draft, textOf } from "./browser/files.js";

export function FileField({ label, draft, onChange }: { label: string; draft: Draft; onChange(draft: Draft): void }) {
  const picker = useRef<HTMLInputElement>(null);
  const bytes = typeof draft === "string" ? undefined : draft.bytes;
  const start = useMemo(() => bytes && textOf(bytes, 300), [bytes]);
  const pick = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    if (input.files?.[0]) choose(input.files[0]).then(onChange);
    // Or choosing the same file again, after editing it, would go unnoticed.
    input.value = "";
  };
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
      <input ref={picker} type="file" hidden onChange={pick} />
      <div class="actions">
        <button type="button" onClick={() => picker.current?.click()}>
          Choose a {label.toLowerCase()} file…
        </button>
        {typeof draft !== "string" && (
          <button type="button" onClick={() => onChange("")}>
            Type instead
          </button>
        )}
      </div>
    </div>
  );
}
