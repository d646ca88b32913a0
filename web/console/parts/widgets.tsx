import type { ComponentChildren, InputHTMLAttributes } from "preact";
import { useId, useState } from "preact/hooks";
import type { Desk } from "../data/desk.js";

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

interface TextProps extends Pick<InputHTMLAttributes, "required" | "pattern" | "spellcheck"> {
  label: string;
  hint?: string;
  value: string;
  onInput(typed: string): void;
}

export const TextField = ({ label, hint, onInput, ...input }: TextProps) => (
  <Labelled label={label} hint={hint}>
    {(control) => <input {...control} {...input} type="text" onInput={(event) => onInput(event.currentTarget.value)} />}
  </Labelled>
);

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

export const LevelFilter = ({ desk, value, onPick }: { desk: Desk; value: string; onPick(level: string): void }) => (
  <select aria-label="Level" value={value} onChange={(event) => onPick(event.currentTarget.value)}>
    <option value="">All levels</option>
    {desk.levels.map(({ id }) => (
      <option key={id} value={id}>
        {id}
      </option>
    ))}
  </select>
);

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
