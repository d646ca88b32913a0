const plain = (text: string): string => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

const SIGNS = /[^\p{L}\p{N}\n]+/gu;

/** Kept, since each letter that is typed searches every item again. */
const searchable = new WeakMap<object, string>();

/**
 * The items that have every word of a query, in any order and without regard to accents, spaces and signs.
 * So "Student, Three" and "three student" both find `studentthree`, and the other way round.
 */
export function search<Item extends object>(
  items: readonly Item[],
  query: string,
  namesOf: (item: Item) => string[],
): readonly Item[] {
  const typed = query.trim();
  if (typed === "") return items;
  const words = plain(typed).split(SIGNS).filter(Boolean);
  if (words.length === 0) return items.filter((item) => namesOf(item).some((name) => name.includes(typed)));
  return items.filter((item) => {
    let text = searchable.get(item);
    if (text === undefined) {
      text = plain(namesOf(item).join("\n")).replace(SIGNS, "");
      searchable.set(item, text);
    }
    return words.every((word) => text.includes(word));
  });
}
