// Forms over challenge.json. They hold only what was typed, so that every other field stays as it is stored.
import { useState } from "preact/hooks";
import { Markdown } from "../../online/markdown.js";
import { type Edit, isSame, type Rules } from "../data/rules.js";
import { nameOf, type Spec, tidy } from "../data/spec.js";
import { storedTime, typedTime } from "./times.js";
import { Labelled } from "./widgets.js";

function typedOf({ kind, path, defaultKeyword, parts }: Spec, rules: Rules): string {
  if (parts) {
    const typed = parts.map((part) => [nameOf(part), typedOf(part, rules)]);
    return rules.isOn(...path) ? JSON.stringify(Object.fromEntries(typed)) : "";
  }
  const stored = rules.textAt(...path);
  if (stored === undefined) return "";
  if (kind === "time") return typedTime(stored, rules.timeZone);
  if (kind === "percent") return String(tidy(Number(stored) * 100));
  if (kind === "flag") return rules.keywordAt(...path) === "true" ? "true" : "";
  if (kind === "choice") return rules.keywordAt(...path) === defaultKeyword ? "" : (rules.keywordAt(...path) ?? "");
  return stored;
}

function storedOf({ kind, parts }: Spec, typed: string): unknown {
  if (typed.trim() === "") return undefined;
  if (parts)
    return Object.fromEntries(
      parts.map((part) => [nameOf(part), storedOf(part, JSON.parse(typed)[nameOf(part)] ?? "")]),
    );
  if (kind === "choice" && (typed === "true" || typed === "false")) return typed === "true";
  if (kind === "time") return storedTime(typed);
  if (kind === "percent") return tidy(Number(typed) / 100);
  if (kind === "whole" || kind === "number") return Number(typed);
  return kind === "flag" ? true : typed;
}

export function useForm(rules: Rules) {
  const [touched, setTouched] = useState(new Map<string, Edit & { typed: string; seen: string }>());
  const keyOf = ({ path }: Spec) => JSON.stringify(path);
  const discard = (spec: Spec) => setTouched((old) => new Map([...old].filter(([key]) => key !== keyOf(spec))));
  return {
    discard,
    edits: [...touched.values()].filter(({ before, value }) => !isSame(before, value)),
    typedIn: (spec: Spec) => touched.get(keyOf(spec))?.typed ?? typedOf(spec, rules),
    type: (spec: Spec, typed: string) =>
      setTouched((old) => {
        const { before, seen } = old.get(keyOf(spec)) ?? { before: rules.at(...spec.path), seen: typedOf(spec, rules) };
        const next = new Map(old).set(keyOf(spec), {
          ...spec,
          before,
          seen,
          typed,
          value: storedOf(spec, typed),
          discard: () => discard(spec),
        });
        if (typed === seen) next.delete(keyOf(spec));
        return next;
      }),
    reset: () => setTouched(new Map()),
  };
}

type Form = Pick<ReturnType<typeof useForm>, "typedIn" | "type">;

const INPUTS = {
  text: { type: "text" },
  whole: { type: "number", min: 0, step: 1 },
  number: { type: "number", min: 0, step: "any" },
  percent: { type: "number", min: 0, max: 100, step: "any" },
  time: { type: "datetime-local", step: "any" },
} as const;

function Field({ form, spec }: { form: Form; spec: Spec }) {
  const { kind, label, hint, options = {}, placeholder } = spec;
  const value = form.typedIn(spec);
  const onInput = (event: { currentTarget: { value: string } }) => form.type(spec, event.currentTarget.value);
  if (kind === "flag" || kind === "group") {
    const whenOn = kind === "flag" ? "true" : "{}";
    const inside: Form = {
      typedIn: (part) => JSON.parse(value)[nameOf(part)] ?? "",
      type: (part, typed) => form.type(spec, JSON.stringify({ ...JSON.parse(value), [nameOf(part)]: typed })),
    };
    return (
      <>
        <label class="flag wide">
          <input type="checkbox" checked={value !== ""} onChange={() => form.type(spec, value ? "" : whenOn)} /> {label}{" "}
          <span class="muted">{hint}</span>
        </label>
        {value && spec.parts?.map((part) => <Field key={nameOf(part)} form={inside} spec={part} />)}
      </>
    );
  }
  const control = (props: object) => {
    if (kind === "markdown") return <MarkdownArea {...props} value={value} onInput={onInput} />;
    if (kind !== "choice")
      return <input {...props} {...INPUTS[kind]} value={value} placeholder={placeholder} onInput={onInput} />;
    return (
      <select {...props} value={value} onChange={onInput}>
        {Object.entries(options).map(([value, words]) => (
          <option key={value} value={value}>
            {words}
          </option>
        ))}
      </select>
    );
  };
  return (
    <Labelled label={label} hint={hint} isWide={kind === "markdown"}>
      {control}
    </Labelled>
  );
}

export const Fields = ({ form, specs }: { form: Form; specs: readonly Spec[] }) => (
  <div class="fields">
    {specs.map((spec) => (
      <Field key={spec.path.join("/")} form={form} spec={spec} />
    ))}
  </div>
);

export function MarkdownArea(props: { value: string; onInput(event: { currentTarget: { value: string } }): void }) {
  return (
    <div class="markdown-editor">
      <textarea rows={5} {...props} />
      {props.value.trim() && (
        <div class="markdown-preview">
          <small class="muted">As entrants see it</small>
          <Markdown text={props.value} />
        </div>
      )}
    </div>
  );
}
