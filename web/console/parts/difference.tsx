import { Fragment } from "preact";
import { useMemo } from "preact/hooks";
import { differenceOf, type Stretch } from "../data/difference.js";
import { NOT_SET } from "../data/spec.js";

/** How many characters that agree are shown on each side of a difference. */
const CONTEXT = 60;
const LONGEST_INLINE = 80;

/** Leaves out the middle of a long text, and the words that the cuts go through. */
function abridged(text: string): string {
  const characters = [...text];
  if (characters.length <= 3 * CONTEXT) return text;
  const start = characters.slice(0, CONTEXT).join("");
  const end = characters.slice(-CONTEXT).join("");
  return `${start.replace(/\s\S*$/, "")} […] ${end.replace(/^\S*\s/, "")}`;
}

/** Two long texts as one, with what goes struck out and what comes underlined. Both can be opened whole. */
export function TextDifference({ old, now }: Stretch) {
  const stretches = useMemo(() => differenceOf(old, now), [old, now]);
  return (
    <div class="difference">
      <p>
        {stretches.map(({ old, now }, index) =>
          old === now ? (
            abridged(old)
          ) : (
            <Fragment key={index}>
              {old && <del>{old}</del>}
              {now && <ins>{now}</ins>}
            </Fragment>
          ),
        )}
      </p>
      <details>
        <summary>Both texts, whole</summary>
        <b>Before</b>
        <p>{old}</p>
        <b>After</b>
        <p>{now}</p>
      </details>
    </div>
  );
}

/** A field's label, and how its value changes. */
export function FieldChange({ label, old, now }: Stretch & { label: string }) {
  const isLong = [old, now].some((text) => text.length > LONGEST_INLINE || text.includes("\n"));
  return (
    <div class="field-change">
      <b>{label}</b>{" "}
      {isLong && old !== NOT_SET && now !== NOT_SET ? (
        <TextDifference old={old} now={now} />
      ) : (
        <>
          <bdi class="muted">{old}</bdi> → <bdi>{now}</bdi>
        </>
      )}
    </div>
  );
}
