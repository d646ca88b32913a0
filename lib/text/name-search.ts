// The one search for people, which the class report, the console and the API share.
import { identityOf } from "./identity.js";

const ALPHABET = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
const SPELLINGS = [...ALPHABET, ...ALPHABET.flatMap((first) => ALPHABET.map((second) => first + second))];

/** The spellings found so far. It starts with the letters that the collator equates with no others. */
const spellings = new Map(Object.entries({ Þ: "TH", Ŧ: "T", Ŋ: "N", Ə: "A", Ɛ: "E", Ɔ: "O" }));

/** Spells a Latin letter that has no accent to remove, such as Ø, Ł or Æ, with the letters A to Z. */
function spellingOf(letter: string): string {
  let spelling = spellings.get(letter);
  if (!spelling) {
    const { compare } = new Intl.Collator("en", { sensitivity: "base" });
    spelling = SPELLINGS.find((each) => compare(each, letter) === 0) ?? letter;
    spellings.set(letter, spelling);
  }
  return spelling;
}

/** Upper case is used since it also makes ß into SS, ı into I, and both Greek sigmas into one. */
const wordsOf = (text: string): string[] =>
  text
    .normalize("NFKD")
    .replace(/[\p{M}ʻʼ]/gu, "")
    .toUpperCase()
    .replace(/(?![A-Z])\p{Script=Latin}/gu, spellingOf)
    .match(/[\p{L}\p{N}]+/gu) ?? [];

interface Name {
  identity: string;
  words: string[];
  letters: string;
}

function nameOf(text: string): Name {
  const words = wordsOf(text);
  return { identity: identityOf(text), words, letters: words.join("") };
}

const holdsWords = (names: Name[], query: Name): boolean =>
  query.words.every((word) => names.some(({ words }) => words.includes(word)));

function matches(person: Name[], query: Name): boolean {
  if (query.words.length === 0) return person.some(({ identity }) => identity.includes(query.identity));
  return query.words.every((word) => person.some(({ letters }) => letters.includes(word)));
}

/** The kinds of match, closest first: a name as it was typed, a whole name, whole words, and parts of words. */
const CLOSENESS: ((person: Name[], query: Name) => boolean)[] = [
  (person, query) => person.some(({ identity }) => identity === query.identity),
  (person, query) =>
    person.some(
      (name) =>
        name.letters === query.letters || (name.words.length === query.words.length && holdsWords([name], query)),
    ),
  holdsWords,
  () => true,
];

/**
 * Makes a search of items. `peopleOf` gives the names, ids and logins of each person in an item, and one person must
 * have every word of the query. Word order, case, accents, spaces and punctuation are ignored, so "Student, Three"
 * finds `studentthree`. Closer matches come first, and equal ones stay in their order unless `order` is given.
 */
export function nameSearch<Item extends object>(peopleOf: (item: Item) => (string | undefined)[][]) {
  // Each item's names are prepared once, since every keystroke searches all items again.
  const prepared = new WeakMap<Item, Name[][]>();
  const peopleIn = (item: Item): Name[][] => {
    let people = prepared.get(item);
    if (!people) {
      people = peopleOf(item).map((names) => [...new Set(names)].filter((name) => name !== undefined).map(nameOf));
      prepared.set(item, people);
    }
    return people;
  };
  return <Found extends Item>(
    items: readonly Found[],
    typed = "",
    order?: (a: Found, b: Found) => number,
  ): readonly Found[] => {
    const sorted = (some: readonly Found[]) => (order ? some.toSorted(order) : some);
    if (typed.trim() === "") return sorted(items);
    const query = nameOf(typed);
    const found = CLOSENESS.map((): Found[] => []);
    for (const item of items) {
      const people = peopleIn(item).filter((person) => matches(person, query));
      if (people.length > 0) found[CLOSENESS.findIndex((fits) => people.some((each) => fits(each, query)))]?.push(item);
    }
    return found.flatMap(sorted);
  };
}
