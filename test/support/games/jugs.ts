/** A plug-in's source, with some members replaced. */
export const jugsSource = (more = "") => `export default {
  id: "jugs",
  moves: ["fill", "pour", "empty"],
  read(json) { if (!(json.want > 0)) throw new Error("want must be above 0."); return json; },
  start: () => ({ small: 0, large: 0 }),
  step(level, { small, large }, move) {
    const poured = Math.min(small, 5 - large);
    if (move === "pour") return { small: small - poured, large: large + poured };
    return move === "fill" ? { small: 3, large } : { small, large: 0 };
  },
  verdict: (level, { large }) => ({ won: large === level.want }),
  ${more}
};`;

export const jugs = async (more) =>
  (await import(`data:text/javascript,${encodeURIComponent(jugsSource(more))}`)).default;

export const JUGS_LEVEL = '{"game": "jugs", "want": 4}';
export const JUGS_WIN = "fill pour fill pour empty pour fill pour";

/** Steps that go wrong on `empty`, and what is said of each. */
export const FAULTY_STEPS = [
  ['throw new RangeError("oops")', "It threw RangeError: oops"],
  ["return undefined", "It gave no state."],
  ["for (;;);", "It did not return within 3 seconds."],
  ["level.want = 0", "It threw TypeError"],
].map(([fault, detail]) => [
  `step(level, state, move) { if (move === "empty") { ${fault} } return { large: 4 * +(move === "pour") }; },`,
  detail,
]);
