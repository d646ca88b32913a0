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

const PRINTABLE_ASCII = /^[ -~]*$/;

/** A text's words, parted by spaces. Upper case also makes ß into SS, ı into I, and both Greek sigmas into one. */
function simplified(text: string): string {
  // Most names need none of the slow Unicode work.
  if (PRINTABLE_ASCII.test(text)) return text.toUpperCase().replace(/[^A-Z\d]+/g, " ");
  return text
    .normalize("NFKD")
    .replace(/[\p{M}ʻʼ]/gu, "")
    .toUpperCase()
    .replace(/(?![A-Z])\p{Script=Latin}/gu, spellingOf)
    .replace(/[^\p{L}\p{N}]+/gu, " ");
}

const wordsOf = (text: string): string[] => simplified(text).match(/[^ ]+/g) ?? [];

/** `words` and `letters` hold each name between bars, since one string is much quicker to make than lists of words. */
interface Person {
  names: string[];
  words: string;
  letters: string;
}

function personOf(given: (string | undefined)[]): Person {
  const names = given.filter((name) => name !== undefined);
  const words = `| ${names.map(simplified).join(" | ")} |`;
  return { names, words, letters: words.replaceAll(" ", "") };
}

/** The kinds of match, closest first. */
const MATCH = { asTyped: 0, wholeName: 1, wholeWords: 2, partsOfWords: 3, none: 4 };

function matcherOf(typed: string): (person: Person) => number {
  const identity = identityOf(typed);
  const sought = wordsOf(typed);
  const wholeWords = sought.map((word) => ` ${word} `);
  const wholeName = `|${sought.join("")}|`;
  const isReordered = (words: string[]) =>
    words.length === sought.length && sought.every((word) => words.includes(word));
  return ({ names, words, letters }) => {
    if (sought.length === 0 && !names.some((name) => identityOf(name).includes(identity))) return MATCH.none;
    if (!sought.every((word) => letters.includes(word))) return MATCH.none;
    const hasWords = wholeWords.every((word) => words.includes(word));
    if (letters.includes(wholeName) || (hasWords && names.map(wordsOf).some(isReordered)))
      return names.some((name) => identityOf(name) === identity) ? MATCH.asTyped : MATCH.wholeName;
    return hasWords ? MATCH.wholeWords : MATCH.partsOfWords;
  };
}

/**
 * Makes a search of items. `peopleOf` gives the names, ids and logins of each person in an item, and one person must
 * have every word of the query. Word order, case, accents, spaces and punctuation are ignored, so "Student, Three"
 * finds `studentthree`. Closer matches come first, and equal ones stay in their order unless `order` is given.
 */
export function nameSearch<Item extends object>(peopleOf: (item: Item) => (string | undefined)[][]) {
  // Each item's names are prepared once, since every keystroke searches all items again.
  const prepared = new WeakMap<Item, Person[]>();
  const peopleIn = (item: Item): Person[] => {
    let people = prepared.get(item);
    if (!people) {
      people = peopleOf(item).map(personOf);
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
    const matchOf = matcherOf(typed);
    const found = Array.from({ length: MATCH.none }, (): Found[] => []);
    for (const item of items)
      found[peopleIn(item).reduce((closest, person) => Math.min(closest, matchOf(person)), MATCH.none)]?.push(item);
    return found.flatMap(sorted);
  };
}
