const plain = (text: string): string => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** Tells whether a name holds each word of what was typed, in any order, case or accents. */
export function nameSearch(typed: string): (name: string) => boolean {
  const words = plain(typed).split(/[\s,]+/);
  return (name) => {
    const text = plain(name);
    return words.every((word) => text.includes(word));
  };
}
