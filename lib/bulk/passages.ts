// The parts of a reply that may hold its answer, found by their form alone.
import { listMarkOf } from "../formats/decoration.js";
import { firstOf, matchesFrom } from "../text/matches.js";
import { linesOf } from "../text/text-file.js";

export interface Passage {
  start: number;
  end: number;
  text: string;
}

const FENCE = /(?<![`~])(?:`{3,}|~{3,})/g;
const LANGUAGE = /[^\r\n`]{0,200}\r?\n/y;
const TAG = /<(\/?)(?:final[_-]?)?answer(?:\s[^<>]{0,200})?>|\[(\/?)(?:PLAN|ANSWER)( END)?\]/gi;
const BOX = /\\(?:boxed|fbox)\s*\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\}){0,999}\}){0,99999})\}/g;
const LABEL =
  /(?:final answer(?: is)?|^[ \t#>*_]{0,9}answer)[*_ ]{0,3}:(?:[*_]{1,2}(?!\S))?|^[ \t#*_]{1,9}(?:final )?answer[*_ ]{0,3}$|(final answer (?:is|[-–—=]) |<(?:solution|moves)>)/gim;
const LABEL_IN_LINE = /(?<=[.!?,] )(?:ANSWER|Answer):/g;
/** Every label has one of these words, which are quicker to find. */
const LABEL_WORD = /answer|<solution>|<moves>/i;
const MAX_BEFORE_LABEL_WORD = 20;

export interface CodeBlock extends Passage {
  /** The rest of the opening fence's line. It should name a language, but some replies start their moves there. */
  opening: string;
}

/** Finds the fenced code blocks. An unclosed block runs to the end of the text, as in Markdown. */
export function fencedBlocks(prose: string): CodeBlock[] {
  const blocks: CodeBlock[] = [];
  let open: { start: number; from: number; fence: string } | undefined;
  const blockOf = ({ start, from, fence }: NonNullable<typeof open>, to: number, end: number): CodeBlock => ({
    start,
    end,
    opening: prose.slice(start + fence.length, from),
    text: prose.slice(from, to),
  });
  for (const { 0: fence, index } of matchesFrom(prose, FENCE, firstOf(prose, "```", "~~~"))) {
    if (!open) {
      LANGUAGE.lastIndex = index + fence.length;
      open = { start: index, from: LANGUAGE.test(prose) ? LANGUAGE.lastIndex : index + fence.length, fence };
    } else if (index >= open.from && fence.startsWith(open.fence)) {
      blocks.push(blockOf(open, index, index + fence.length));
      open = undefined;
    }
  }
  return open ? [...blocks, blockOf(open, prose.length, prose.length)] : blocks;
}

/** An answer marked by a tag, a box or a label. An open one has no closing mark, so prose may follow its moves. */
export interface MarkedPassage extends Passage {
  isOpen?: boolean;
  /** Set for a label that could also start an ordinary sentence. It marks an answer only if moves follow. */
  isLoose?: boolean;
}

/**
 * Finds answers in tags. An unclosed tag may be only a mention, so it counts only if no tag is closed, as when a stop
 * sequence cut off the closing tag.
 */
function tagged(prose: string): MarkedPassage[] {
  const found: MarkedPassage[] = [];
  let open: { start: number; from: number } | undefined;
  for (const match of matchesFrom(prose, TAG, firstOf(prose, "<", "["))) {
    const { 0: tag, index } = match;
    const isClosing = match[1] || match[2] || match[3];
    if (isClosing && open)
      found.push({ start: open.start, end: index + tag.length, text: prose.slice(open.from, index) });
    open = isClosing ? undefined : { start: index, from: index + tag.length };
  }
  if (!open || found.length > 0 || /^`? (?:tag|element|block)/.test(prose.slice(open.from))) return found;
  return [{ start: open.start, end: prose.length, text: prose.slice(open.from), isOpen: true }];
}

const withoutLatex = (text: string): string =>
  text
    .replace(/\\(?:(?:long)?rightarrow|to)\b/gi, "→")
    .replace(
      /\\(?:begin|end)\{\w+\}(?:\{[lcr]+\})?|\\(?:text\w*|math\w+|q?quad|left(?=\W)|right(?=\W))|\\[,;:! ]|[{}$&~]/g,
      " ",
    )
    .replaceAll("\\\\", "\n");

function labelled(prose: string): MarkedPassage[] {
  const word = prose.search(LABEL_WORD);
  if (word < 0) return [];
  const from = Math.max(word - MAX_BEFORE_LABEL_WORD, 0);
  const labels = [...matchesFrom(prose, LABEL, from), ...matchesFrom(prose, LABEL_IN_LINE, from)];
  labels.sort((a, b) => a.index - b.index);
  return labels.map(({ 0: label, 1: loose, index }, at) => {
    const end = labels[at + 1]?.index ?? prose.length;
    const [text = ""] = prose.slice(index + label.length, end).split(/<\/|\[\/|\[PLAN END]/i, 1);
    return { start: index, end, text, isOpen: true, isLoose: loose !== undefined };
  });
}

/** Finds all marked answers, sorted by where they start, so that the inner of two nested ones comes later. */
export function markedAnswers(prose: string): MarkedPassage[] {
  const boxes = matchesFrom(prose, BOX, firstOf(prose, "\\")).map(({ 0: box, 1: inner = "", index }) => ({
    start: index,
    end: index + box.length,
    text: withoutLatex(inner),
  }));
  return [...tagged(prose), ...boxes, ...labelled(prose)]
    .filter(({ text }) => /[^\s*`$.…]/.test(text))
    .sort((a, b) => a.start - b.start);
}

export interface List extends Passage {
  items: string[];
}

/** The number that a bullet is given. It is not 0, because planners count from there. */
const BULLETED = -1;

/**
 * Finds Markdown lists. A numbered list goes on past remarks between its items, until the numbers restart. A bulleted
 * list ends at the first line of prose.
 */
export function lists(prose: string): List[] {
  const found: List[] = [];
  let last = { number: Number.NaN, indent: 0, isAdjacent: false };
  for (const { text: line, offset } of linesOf(prose)) {
    if (line.trim() === "") continue;
    // The planner FF writes "step" before its first number only, and aligns the others with that number.
    const text = line.replace(/^[ \t]*step {2,}(?=\d+:)/, (word) => " ".repeat(word.length));
    const mark = listMarkOf(text);
    const indent = text.length - text.trimStart().length;
    if (found.length > 0 && last.isAdjacent && indent > last.indent + 1) continue;
    if (!mark) {
      last.isAdjacent = false;
      continue;
    }
    const number = Number(/\d+/.exec(mark)?.[0] ?? BULLETED);
    // Markdown lets every item be numbered 1.
    const goesOn = number === last.number ? last.isAdjacent : last.number > BULLETED && number > last.number;
    if (!goesOn) found.push({ start: offset, end: offset, text: "", items: [] });
    const list = found.at(-1) as List;
    list.items.push(text.slice(mark.length).trim());
    list.end = offset + text.length;
    last = { number, indent, isAdjacent: true };
  }
  return found.map((list) => ({ ...list, text: list.items.join("\n") }));
}

const TABLE_RULE = /^[ :|-]+$/;
const MOVES_HEADING = /^[\s*_]*(?:move|action|command|direction)s?\b(?! ?(?:#|no\b|number))/i;

/** Finds in each Markdown table the first column whose heading says that it holds moves. */
export function moveColumns(prose: string): List[] {
  if (!prose.includes("|")) return [];
  const tables: { start: number; end: number; rows: string[] }[] = [];
  let table: (typeof tables)[number] | undefined;
  for (const { text, offset } of linesOf(prose)) {
    if (!text.includes("|")) {
      table = undefined;
      continue;
    }
    if (!table) {
      table = { start: offset, end: offset, rows: [] };
      tables.push(table);
    }
    table.rows.push(text.trim().replace(/^\|/, ""));
    table.end = offset + text.length;
  }
  return tables.flatMap(({ start, end, rows: [headings = "", rule = "", ...body] }) => {
    const column = headings.split("|").findIndex((heading) => MOVES_HEADING.test(heading));
    if (column < 0 || !TABLE_RULE.test(rule)) return [];
    // A trace often opens with a row for the start, which has no move.
    const items = body
      .map((row) => row.split("|")[column]?.trim() ?? "")
      .filter((cell, index) => index > 0 || !/^[(*_]*(?:start|[-–—]*)[)*_]*$/i.test(cell));
    return { start, end, text: items.join("\n"), items };
  });
}

const INLINE =
  /(?:: |\b(?:answer|solution|moves|commands|route|path|plan|sequence) (?:is|are|would be) )(?=([^:\r\n]+)$)|\*\*([^*\r\n]+)\*\*|`([^`\r\n]+)`|(\[[^[\]]+\])/gim;

/**
 * Finds short candidates: the end of a sentence such as "The route is …", and text in bold, in backticks or in
 * brackets.
 */
export const phrases = (prose: string): Passage[] =>
  matchesFrom(prose, INLINE, 0).map((match) => ({
    start: match.index,
    end: match.index + match[0].length,
    text: match[1] ?? match[2] ?? match[3] ?? match[4] ?? "",
  }));
