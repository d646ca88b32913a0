/** A stretch of two texts. `old` and `now` are equal where the texts agree. */
export interface Stretch {
  old: string;
  now: string;
}

/** The places of the words that occur only once. */
function uniqueIn(words: string[]): Map<string, number> {
  const places = new Map<string, number>();
  for (const [index, word] of words.entries()) places.set(word, places.has(word) ? -1 : index);
  return new Map([...places].filter(([word, index]) => index >= 0 && word.trim()));
}

/** Takes off the common start and end, and splits the rest at a word that each side has just once. */
function compare(old: string[], now: string[]): Stretch[] {
  const shorter = Math.min(old.length, now.length);
  let start = 0;
  while (start < shorter && old[start] === now[start]) start++;
  let end = 0;
  while (start + end < shorter && old.at(-1 - end) === now.at(-1 - end)) end++;
  const oldRest = old.slice(start, old.length - end);
  const nowRest = now.slice(start, now.length - end);
  const inNow = uniqueIn(nowRest);
  const anchors = [...uniqueIn(oldRest)].filter(([word]) => inNow.has(word));
  const anchor = anchors[Math.floor(anchors.length / 2)];
  const same = (words: string[]) => ({ old: words.join(""), now: words.join("") });
  const around = (middle: Stretch[]) => [same(old.slice(0, start)), ...middle, same(old.slice(old.length - end))];
  if (!anchor) return around([{ old: oldRest.join(""), now: nowRest.join("") }]);
  const [word, oldPlace] = anchor;
  const nowPlace = inNow.get(word) ?? 0;
  return around([
    ...compare(oldRest.slice(0, oldPlace), nowRest.slice(0, nowPlace)),
    same([word]),
    ...compare(oldRest.slice(oldPlace + 1), nowRest.slice(nowPlace + 1)),
  ]);
}

const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{M}\p{N}]+|\s+|./gsu) ?? [];

/** Two texts, word by word, as stretches that agree and differ in turn. */
export function differenceOf(old: string, now: string): Stretch[] {
  const stretches: Stretch[] = [];
  for (const next of compare(wordsOf(old), wordsOf(now))) {
    if (!next.old && !next.now) continue;
    const last = stretches.at(-1);
    if (last && (last.old === last.now) === (next.old === next.now)) {
      last.old += next.old;
      last.now += next.now;
    } else stretches.push(next);
  }
  return stretches;
}
