// Changes a field of a file that people also edit, and leaves the rest, comments included, as it was typed.
import {
  applyEdits,
  createScanner,
  findNodeAtLocation,
  modify,
  type Node,
  type ParseError,
  parse,
  parseTree,
} from "jsonc-parser";
import { folded } from "./fields.js";
import { isObject } from "./native.js";

/** Whether a field as written is the one that is meant. */
export type NameTest = { name: string; fits(written: string): boolean };

export const anyCase = (name: string): NameTest => ({
  name,
  fits: (written) => folded(written) === name.toLowerCase(),
});

/** Nothing if the text is not a JSON object. */
export function objectIn(text: string): object | undefined {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  return errors.length === 0 && isObject(value) ? value : undefined;
}

/** The path as it is written, with the value at each of its steps. */
function follow(top: object, path: readonly NameTest[]): { names: string[]; values: unknown[] } {
  const names: string[] = [];
  const values: unknown[] = [top];
  for (const { name, fits } of path) {
    const parent = values.at(-1);
    const fields = isObject(parent) ? Object.entries(parent) : [];
    const [written = name, child] =
      fields.find(([field]) => field === name) ?? fields.find(([field]) => fits(field)) ?? [];
    names.push(written);
    values.push(child);
  }
  return { names, values };
}

export const fieldOf = (top: object, path: readonly NameTest[]): unknown => follow(top, path).values.at(-1);

const FORMAT = { formattingOptions: { insertSpaces: true, tabSize: 2 } };

/** Where the next token starts, if it is a comma. */
function commaAfter(text: string, { offset, length }: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(offset + length);
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

/** The library's own removal takes the comments on either side with it. */
function withoutField(text: string, field: Node): string {
  const previous = field.parent?.children?.findLast(({ offset }) => offset < field.offset);
  const comma = commaAfter(text, field) ?? (previous && commaAfter(text, previous));
  const indent = /(?:\r?\n)?[ \t]*$/.exec(text.slice(Math.max(field.offset - 80, 0), field.offset))?.[0] ?? "";
  // A line break may be what ends a comment, so it goes only with the whole line.
  const isAlone = /^[ \t]*,?[ \t]*\r?\n/.test(text.slice(field.offset + field.length));
  const lead = isAlone ? indent.length : 0;
  const cuts = [
    { offset: field.offset - lead, length: field.length + lead },
    comma === undefined ? [] : { offset: comma, length: 1 },
  ];
  return applyEdits(
    text,
    cuts.flat().map((cut) => ({ ...cut, content: "" })),
  );
}

/** `undefined` removes the field, and any object that this leaves empty. Nothing if the text cannot hold the field. */
export function withField(text: string, path: readonly NameTest[], value: unknown): string | undefined {
  const top = objectIn(text);
  if (!top) return undefined;
  const { names, values } = follow(top, path);
  if (values.slice(0, -1).some((parent) => parent !== undefined && !isObject(parent))) return undefined;
  if (value !== undefined) return applyEdits(text, modify(text, names, value, FORMAT));
  if (values.at(-1) === undefined) return text;
  const isOnlyField = () => Object.keys(values[names.length - 1] ?? {}).length === 1;
  while (names.length > 1 && isOnlyField()) names.pop();
  const field = findNodeAtLocation(parseTree(text) as Node, names)?.parent;
  return field && withoutField(text, field);
}
