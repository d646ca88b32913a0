const plain = (text: string): string => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

const SIGNS = /[^\p{L}\p{N}\n]+/gu;

/** The letters and digits of a name, which are what a search goes by. */
export const lettersOf = (name: string): string => plain(name).replace(SIGNS, "");

/**
 * Tells whether a name has every word of a query, in any order and without regard to accents, spaces and signs.
 * So "Student, Three" and "three student" both find `studentthree`, and the other way round.
 */
export function nameSearch(query: string): (name: string, letters?: string) => boolean {
  const words = plain(query).split(SIGNS).filter(Boolean);
  if (words.length === 0) return (name) => name.includes(query.trim());
  return (name, letters = lettersOf(name)) => words.every((word) => letters.includes(word));
}
