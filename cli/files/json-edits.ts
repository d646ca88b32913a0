import { applyEdits, modify, type ParseError, parse } from "jsonc-parser";

/** Whether a field as written is the one that is meant. */
export type NameTest = { name: string; fits(written: string): boolean };

export const anyCase = (name: string): NameTest => ({
  name,
  fits: (written) => written.trim().toLowerCase() === name.toLowerCase(),
});

/** Sets a field and leaves the rest, comments included, as it was typed. Nothing if the text is not a JSON object. */
export function withField(text: string, path: NameTest[], value: string | number): string | undefined {
  const errors: ParseError[] = [];
  let node: unknown = parse(text, errors, { allowTrailingComma: true });
  const names: string[] = [];
  for (const { name, fits } of path) {
    if (errors.length > 0 || (node !== undefined && (typeof node !== "object" || !node || Array.isArray(node))))
      return undefined;
    const [written = name, child] = Object.entries(node ?? {}).find(([field]) => fits(field)) ?? [];
    names.push(written);
    node = child;
  }
  return applyEdits(text, modify(text, names, value, { formattingOptions: { insertSpaces: true, tabSize: 2 } }));
}
