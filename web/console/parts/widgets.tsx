import type { ComponentChildren } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import type { ApiError } from "../../service/client.js";
import { ErrorView } from "../../service/feedback.js";

const SHORT_TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

export const shortTime = (time: string | number): string => SHORT_TIME.format(new Date(time));

export const Waiting = ({ error, children = "Loading…" }: { error?: ApiError; children?: string }) =>
  error ? <ErrorView error={error} /> : <p class="empty">{children}</p>;

interface ControlProps {
  id: string;
  "aria-describedby"?: string;
}

export function Labelled(props: {
  label: string;
  hint?: string;
  isWide?: boolean;
  children(props: ControlProps): ComponentChildren;
}) {
  const id = useId();
  return (
    <div class={props.isWide ? "labelled wide" : "labelled"}>
      <label for={id}>{props.label}</label>
      {props.children({ id, "aria-describedby": props.hint && `${id}-hint` })}
      {props.hint && (
        <small id={`${id}-hint`} class="muted">
          {props.hint}
        </small>
      )}
    </div>
  );
}

export function Table({
  label,
  headings,
  children,
}: {
  label: string;
  headings: string[];
  children: ComponentChildren;
}) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <section class="scroller" aria-label={label} tabIndex={0}>
      <table class="list">
        <thead>
          <tr>
            {headings.map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </section>
  );
}

export const LinkButton = ({ onClick, children }: { onClick(): void; children: ComponentChildren }) => (
  <button type="button" class="link" onClick={onClick}>
    <bdi>{children}</bdi>
  </button>
);

export function FileButton(props: { label: string; takes?: "folder" | "many"; onFiles(files: File[]): void }) {
  const picker = useRef<HTMLInputElement>(null);
  const pick = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    if (input.files?.length) props.onFiles([...input.files]);
    // Or choosing the same file again, after editing it, would go unnoticed.
    input.value = "";
  };
  const kind = props.takes === "folder" ? { webkitdirectory: true } : { multiple: props.takes === "many" };
  return (
    <>
      <input ref={picker} type="file" hidden onChange={pick} {...kind} />
      <button type="button" onClick={() => picker.current?.click()}>
        {props.label}
      </button>
    </>
  );
}

export function CopyField({ label, value }: { label: string; value: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<string>();
  // Without HTTPS there is no `clipboard`.
  const copy = () => {
    field.current?.select();
    if (document.execCommand("copy")) setCopied(value);
  };
  return (
    <div class="actions">
      <input ref={field} type="text" aria-label={label} readOnly value={value} />
      <button type="button" aria-live="polite" onClick={copy}>
        {copied === value ? "Copied" : "Copy"}
      </button>
    </div>
  );
}

/** For what cannot be taken back, and has no preview: it asks in place. */
export function SureButton({ label, question, onSure }: { label: string; question: string; onSure(): void }) {
  const [isAsking, setAsking] = useState(false);
  const click = ({ detail: clicks }: MouseEvent) => {
    // A double click must not answer its own question.
    if (clicks > 1) return;
    if (isAsking) onSure();
    setAsking(!isAsking);
  };
  return (
    <span class="actions">
      {isAsking && <span role="alert">{question}</span>}
      <button key="sure" type="button" class={isAsking ? "danger" : undefined} onClick={click}>
        {isAsking ? `Yes, ${label.toLowerCase()}` : label}
      </button>
      {isAsking && (
        <button type="button" onClick={() => setAsking(false)}>
          Cancel
        </button>
      )}
    </span>
  );
}
