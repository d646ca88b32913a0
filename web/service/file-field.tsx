import type { ComponentChildren } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { FileButton } from "../online/file-button.js";
import { choose, type FileInput, textOf } from "./file-input.js";

export function FileField({
  label,
  input,
  onChange,
  children,
}: {
  label: string;
  input: FileInput;
  onChange(input: FileInput): void;
  /** Controls for typed text, beside the button. */
  children?: ComponentChildren;
}) {
  // Choosing a file only sets the typed text aside.
  const typed = useRef("");
  if (typeof input === "string") typed.current = input;
  const bytes = typeof input === "string" ? undefined : input.bytes;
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
      {typeof input === "string" ? (
        <label>
          {label}
          <textarea
            rows={7}
            spellcheck={false}
            autocapitalize="off"
            value={input}
            onInput={(event) => onChange(event.currentTarget.value)}
          />
        </label>
      ) : (
        <div class="chosen">
          <p>
            {label}: <code>{input.file.name}</code>
          </p>
          {start && <code class="excerpt">{start}</code>}
        </div>
      )}
      <div class="actions">
        <FileButton
          label={`Choose a ${label.toLowerCase()} file…`}
          onFiles={([file]) => file && choose(file).then(onChange)}
        />
        {typeof input === "string" ? (
          children
        ) : (
          <button type="button" onClick={() => onChange(typed.current)}>
            Type instead
          </button>
        )}
      </div>
    </div>
  );
}
