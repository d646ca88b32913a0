/** A piece of prose that may be the answer. */
interface Candidate {
  start: number;
  end: number;
  text: string;
}

export interface Extracted {
  moves: string;
  /** How many different answers the prose holds. */
  answers: number;
}

/** What extraction needs to know of a level. */
export interface Reader {
  /** What stands between the items of a list, to make them one run. */
  separator: string;
  accepts(moves: string): boolean;
}

const FENCE = /(?<![`~])(?:`{3,}|~{3,})/g;
const LANGUAGE = /[^\r\n`]{0,200}\r?\n/y;
const TAG = /<(\/?)answer(?:\s[^<>]{0,200})?>/gi;
const ITEM = /^[ \t]{0,8}(?:\*\*)?(?:step )?(\d{1,9})[.):](?:\*\*)?[ \t]+(\S.*)/i;
const MARKED = /^(\*\*|[*`"])(.+)\1$/;

/** One that is never closed runs to the end, as in Markdown. */
function fencedBlocks(prose: string): Candidate[] {
  const blocks: Candidate[] = [];
  let open: { start: number; from: number; fence: string } | undefined;
  for (const { 0: fence, index } of prose.matchAll(FENCE)) {
    if (!open) {
      LANGUAGE.lastIndex = index + fence.length;
      open = { start: index, from: LANGUAGE.test(prose) ? LANGUAGE.lastIndex : index + fence.length, fence };
    } else if (index >= open.from && fence.startsWith(open.fence)) {
      blocks.push({ start: open.start, end: index + fence.length, text: prose.slice(open.from, index) });
      open = undefined;
    }
  }
  return open ? [...blocks, { start: open.start, end: prose.length, text: prose.slice(open.from) }] : blocks;
}

/** A tag may be only mentioned, so an open one counts only if none is closed. A stop sequence cuts the closing one off. */
function answerElements(prose: string, mayBeOpen: boolean): Candidate[] {
  const elements: Candidate[] = [];
  let open: { start: number; from: number } | undefined;
  for (const { 0: tag, 1: slash, index } of prose.matchAll(TAG)) {
    if (slash && open)
      elements.push({ start: open.start, end: index + tag.length, text: prose.slice(open.from, index) });
    open = slash ? undefined : { start: index, from: index + tag.length };
  }
  if (!open || !mayBeOpen || elements.length > 0) return elements;
  return [{ start: open.start, end: prose.length, text: prose.slice(open.from) }];
}

/** The outermost blocks and elements that hold anything, in order. */
function markedParts(prose: string): string[] {
  const blocks = fencedBlocks(prose);
  const all = [...blocks, ...answerElements(prose, blocks.length === 0)].sort((a, b) => a.start - b.start);
  let reached = 0;
  return all.flatMap(({ end, text }) => {
    if (end <= reached) return [];
    reached = end;
    return text.trim() || [];
  });
}

/** A list goes on, past any remarks between its items, until the numbers start again. */
function numberedLists(prose: string, { separator }: Reader): string[] {
  const lists: string[][] = [];
  let last = Number.POSITIVE_INFINITY;
  let isAdjacent = false;
  for (const line of prose.split(/\r\n?|\n/)) {
    const [, digits, item] = ITEM.exec(line) ?? [];
    if (item) {
      // Markdown lets every item be numbered 1.
      if (Number(digits) < last || (Number(digits) === last && !isAdjacent)) lists.push([]);
      lists.at(-1)?.push(
        item
          .trim()
          .replace(/[.,;]$/, "")
          .replace(MARKED, "$2"),
      );
      last = Number(digits);
    }
    isAdjacent = item !== undefined;
  }
  return lists.map((items) => items.join(separator));
}

/** A block may lie in an element, or the other way round, and either may hold a numbered list. */
function answersIn(part: string, reader: Reader): string[] {
  const inner = markedParts(part);
  return (inner.length > 0 ? inner : [part]).flatMap((text) => {
    const isList = text.split(/[\r\n]+/).every((line) => ITEM.test(line) || line.trim() === "");
    return isList ? numberedLists(text, reader) : text;
  });
}

/** The last fenced block or `<answer>` element, or else the last numbered list, or else the whole text. */
export function extractMoves(prose: string, reader: Reader): Extracted {
  const marked = markedParts(prose).flatMap((part) => answersIn(part, reader));
  const lists = numberedLists(prose, reader);
  // Beside a marked answer, a list is mostly reasoning. It is a rival only if it could be played.
  const answers = marked.length > 0 ? [...lists.filter(reader.accepts), ...marked] : lists;
  const spellings = new Set(answers.map((text) => text.toLowerCase().replace(/[\s,]+/g, " ")));
  return { moves: answers.at(-1) ?? prose, answers: spellings.size };
}
