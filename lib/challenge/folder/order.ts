import { compareText } from "../../text/collections.js";
import { stemOf } from "./paths.js";

/** Longer numbers sort later, and whatever ends a name sorts before whatever continues it. */
function naturalKey(path: string): string {
  const numbered = stemOf(path).replace(
    /0*(\d+)/g,
    (_, digits) => `0${String.fromCharCode(digits.length + 1)}${digits}`,
  );
  return `${numbered.replaceAll("/", "\x01")}\0${path}`;
}

/** Sorts by a path or name, with numbers in numeric order and `a.json` before `a-1.json`. */
export function sortedNaturally<Item>(items: Iterable<Item>, nameOf: (item: Item) => string): Item[] {
  const all = [...items];
  if (all.length < 2) return all;
  return all
    .map((item) => ({ item, key: naturalKey(nameOf(item)) }))
    .sort((a, b) => compareText(a.key, b.key))
    .map(({ item }) => item);
}

export const compareNaturally = (a: string, b: string): number => compareText(naturalKey(a), naturalKey(b));
