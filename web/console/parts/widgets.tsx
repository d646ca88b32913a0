import type { ComponentChildren, InputHTMLAttributes } from "preact";
import { useId, useState } from "preact/hooks";
import type { ConsoleContext } from "../data/context.js";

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

interface TextProps extends Pick<InputHTMLAttributes, "required" | "disabled" | "pattern" | "spellcheck"> {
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

export const LevelFilter = ({
  context,
  value,
  onPick,
}: {
  context: ConsoleContext;
  value: string;
  onPick(level: string): void;
}) => (
  <select aria-label="Level" value={value} onChange={(event) => onPick(event.currentTarget.value)}>
    <option value="">All levels</option>
    {context.levels.map(({ id }) => (
      <option key={id} value={id}>
        {id}
      </option>
    ))}
  </select>
);

/** A button that asks for confirmation in place, for actions that have no preview and cannot be undone. */
export function ConfirmButton({ label, question, onConfirm }: { label: string; question: string; onConfirm(): void }) {
  const [isAsking, setAsking] = useState(false);
  const click = ({ detail: clicks }: MouseEvent) => {
    // The second click of a double click must not count as the confirmation.
    if (clicks > 1) return;
    if (isAsking) onConfirm();
    setAsking(!isAsking);
  };
  return (
    <span class="actions">
      {isAsking && <span role="alert">{question}</span>}
      <button key="confirm" type="button" class={isAsking ? "danger" : undefined} onClick={click}>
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
