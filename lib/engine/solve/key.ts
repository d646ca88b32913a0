/** A key that is equal for equal plain data. JSON would write every Set and Map as `{}`, and NaN as null. */
export function keyOf(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value !== "object" || value === null) return String(value);
  let key = "";
  if (Symbol.iterator in value) {
    for (const item of value as Iterable<unknown>) key += `${keyOf(item)},`;
    return flat(`[${key}]`);
  }
  for (const name of Object.keys(value)) key += `${JSON.stringify(name)}:${keyOf(value[name as keyof object])},`;
  return flat(`{${key}}`);
}

/** Reading a character makes V8 flatten a joined string. Otherwise a search would keep millions of fragments. */
function flat(text: string): string {
  text.charCodeAt(0);
  return text;
}
