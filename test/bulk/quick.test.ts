import fc from "fast-check";
import { expect, it } from "vitest";
import { PairScorer } from "../../lib/bulk/scorer.js";
import { Counter } from "../../lib/bulk/summary.js";
import { GAMES } from "../../lib/games/index.js";
import { evaluate, generate } from "../../lib/index.js";

/** The games with only their full readers. */
const EXPLAINING = GAMES.map((game) => ({
  ...game,
  quickLevel: undefined,
  readLevel(settings) {
    const result = game.readLevel(settings);
    return result.value ? { value: { ...result.value, quickMoves: undefined, vocabulary: undefined } } : result;
  },
}));

const outputOf = (games, line, options) =>
  new PairScorer(games, options).scoreLine({ number: 1, bytes: Buffer.from(line) }, new Counter());

function levelsOf(game) {
  return [1, 2, 3, 5].map((difficulty) => {
    const { settings, solution } = generate({ game, difficulty, seed: 1 });
    const [run] = evaluate({ settings, moves: solution, transcript: true }).runs;
    return { settings, solution, moves: run.transcript.flatMap(({ command }) => command ?? []) };
  });
}

const TOKEN = /"(?:[^"\\]|\\.)*"|[\w.-]+|\S/g;
const ODD_VALUES = [
  ..."-1 -0 0 1 2 3 4 5 6 100 1.0 1.5 1e0 1e400 2147483648 12345678901234567890 null true [] {} [1,1] [1,1,1]".split(
    " ",
  ),
  ...["", "1", "0,0", " 1, 2", "-0,1", "1,2,3", "north", "N", "East", "m", "L", "3r", "a:b"].map((text) => `"${text}"`),
  '{"x":1,"y":0}',
  '{"x":1}',
];
const ODD_FIELDS = ["game", "Seed", "x-note", "1", "__proto__", "id", "yAxis", "MinMoves", "subgoals", "entities"];

/** Each takes the tokens of a JSON text, a place in them and a number to choose by. Most leave it JSON. */
const MUTATIONS = [
  (tokens, at, choice) => {
    const value = tokens.findIndex((token, index) => index >= at && /^["\w]/.test(token) && tokens[index + 1] !== ":");
    tokens[value] = ODD_VALUES[choice % ODD_VALUES.length];
  },
  (tokens, at, choice) => {
    const number = tokens.findIndex((token, index) => index >= at && /\d/.test(token));
    tokens[number] = tokens[number]?.replace(choice % 2 ? /\d+/ : /\d+(?=\D*$)/, (choice >> 1) % 9);
  },
  (tokens, at, choice) => {
    const value = tokens.findIndex((token, index) => index >= at && /^["\w]/.test(token) && tokens[index + 1] !== ":");
    const others = tokens.filter((token, index) => token[0] === tokens[value]?.[0] && tokens[index + 1] !== ":");
    tokens[value] = others[choice % others.length];
  },
  (tokens, at, choice) => {
    const opening = tokens.lastIndexOf("{", at);
    const name = choice % 2 ? tokens[opening + 1] : `"${ODD_FIELDS[(choice >> 1) % ODD_FIELDS.length]}"`;
    tokens.splice(opening + 1, 0, name, ":", ODD_VALUES[choice % ODD_VALUES.length], ",");
  },
  (tokens, at) => {
    const colon = tokens.indexOf(":", at);
    if (tokens[colon + 2] === ",") tokens.splice(colon - 1, 4);
  },
  (tokens, at) => {
    const opening = tokens.indexOf("{", at);
    if (tokens[opening - 1] === ",") tokens.splice(opening - 1, tokens.indexOf("}", opening) - opening + 2);
  },
  (tokens, at, choice) => {
    const type = tokens.indexOf('"type"', at);
    if (type > 0) tokens[type + 2] = `"${["player", "portal", "door", "key", "enemy", "wall"][choice % 6]}"`;
  },
  (tokens, at) => tokens.splice(at, 1, tokens[at].toUpperCase()),
  (tokens, at, choice) => tokens.splice(at, 0, [" ", "\n", "\ufeff", "/* a note */", ",", "["][choice % 6]),
];

const mutations = fc.array(fc.tuple(fc.constantFrom(...MUTATIONS), fc.noBias(fc.nat()), fc.noBias(fc.nat())), {
  maxLength: 2,
});

function mutated(text, changes) {
  const tokens = text.match(TOKEN);
  for (const [mutate, at, choice] of changes) mutate(tokens, at % tokens.length, choice);
  return tokens.join("");
}

/** A file as a field's value: as its own JSON if that is wanted and possible, and else as a string. */
function fieldOf(text, isInline) {
  try {
    JSON.parse(text);
    if (isInline && !text.includes("\n")) return text;
  } catch {}
  return JSON.stringify(text);
}

const FORMS = [
  (moves) => JSON.stringify(moves),
  (moves) => JSON.stringify([moves, moves.slice(1, 3)]),
  (moves) => JSON.stringify({ Moves: moves }),
];
const SEPARATORS = [" ", ", ", ",", "\n", "\r\n", "", ";", "\n\n", " and then "];

const PROSE = [
  ..."move go push walk turn rotate right forward clockwise up left wait and then my final answer moves step".split(
    " ",
  ),
  ..."sequence plan I the mine is here mmt udlr 1 1. 2) : = , . ... ! # // - ** ` ( ) [ ] { } ' \" → \n \n \n".split(
    " ",
  ),
  ...["```", "<answer>", "</answer>", "Final answer:", "my final moves:", "there is a mine", "turn clockwise"],
];

it.each(GAMES.map((game) => [game.id, game]))(
  "the quick and the explaining path agree in %s",
  (id, game) => {
    const levels = fc.constantFrom(...levelsOf(id));
    const numRuns = game.quickLevel ? 1500 : 100;
    let quickLevels = 0;
    const counting = GAMES.map((each) => ({
      ...each,
      quickLevel(settings) {
        const level = each.quickLevel?.(settings);
        if (level) quickLevels++;
        return level;
      },
    }));
    const agree = (line, options) =>
      expect(outputOf(counting, line, options)).toBe(outputOf(EXPLAINING, line, options));

    const named = fc.constantFrom("", "", `"game":"${id}",`, '"game":"turtle",');
    const ofSettings = fc.property(levels, mutations, fc.boolean(), named, (level, changes, isInline, name) => {
      const settings = fieldOf(mutated(level.settings, changes), isInline);
      agree(`{${name}"settings":${settings},"moves":${JSON.stringify(level.solution)}}`, {});
    });
    fc.assert(ofSettings, { seed: 1, numRuns });
    if (game.quickLevel) expect(quickLevels / numRuns).toSatisfy((share) => share > 0.2 && share < 0.8);

    const listed = fc.tuple(fc.constantFrom(...FORMS), mutations).map(
      ([write, changes]) =>
        (moves) =>
          mutated(write(moves), changes),
    );
    const joined = fc
      .array(fc.constantFrom(...SEPARATORS), { minLength: 1, maxLength: 2 })
      .map((marks) => (moves) => moves.map((move, at) => (at > 0 ? marks[at % marks.length] : "") + move).join(""));
    const ofMoves = fc.property(
      levels,
      fc.oneof(listed, joined),
      fc.nat(12),
      fc.boolean(),
      (level, write, cut, isInline) => {
        const settings = level.settings.replace(/"MinMoves":1\b/, '"MinMoves":5');
        const line = `{"settings":${JSON.stringify(settings)},"moves":${fieldOf(write(level.moves.slice(cut)), isInline)}}`;
        agree(line, { extract: cut % 2 === 0 });
      },
    );
    fc.assert(ofMoves, { seed: 2, numRuns: numRuns / 2 });

    const words = fc.array(fc.constantFrom(...PROSE), { maxLength: 6 });
    const ofReplies = fc.property(levels, words, words, ({ settings, moves }, before, after) => {
      agree(JSON.stringify({ settings, moves: [...before, ...moves.slice(0, 3), ...after].join(" ") }), {
        extract: true,
      });
    });
    fc.assert(ofReplies, { seed: 3, numRuns: numRuns / 2 });
  },
  60_000,
);
