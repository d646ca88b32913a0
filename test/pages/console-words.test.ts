import { expect, it } from "vitest";
import { differenceOf } from "../../web/console/data/difference.js";
import { wordsFor } from "../../web/console/data/spec.js";

it.each([
  ["one two three four", "one 2 three 4", ["two>2", "four>4"]],
  ["a b", "a b c", ["> c"]],
  ["x x x", "x x", [" x>"]],
  ["😀", "😁", ["😀>😁"]],
  ["same", "same", []],
])("the difference of %j and %j marks only what changed, and loses nothing", (old, now, marked) => {
  const stretches = differenceOf(old, now);

  expect(stretches.filter((each) => each.old !== each.now).map((each) => `${each.old}>${each.now}`)).toEqual(marked);
  expect(["old", "now"].map((side) => stretches.map((each) => each[side]).join(""))).toEqual([old, now]);
});

it.each([
  [0.07, { kind: "percent" }, "7%"],
  ["Best", { kind: "choice", defaultKeyword: "best", options: { "": "The best" } }, "The best"],
  [undefined, { kind: "flag" }, "no"],
  [{ Fuel: 5 }, { kind: "group", parts: [{ path: ["fuel"], label: "Fuel" }] }, "Fuel: 5"],
  ["2030-01-01T00:00:00Z", { kind: "text" }, "2030-01-01T00:00:00Z"],
])("%j reads as its form shows it", (value, spec, words) => {
  expect(wordsFor(value, spec)).toBe(words);
});
