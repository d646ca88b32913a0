import { expect, it } from "vitest";
import { anyCase, withField } from "../../lib/formats/json/edits.js";

it.each([
  ['{\n  // Why.\n  "A": 1\n}', "a", 2, '{\n  // Why.\n  "A": 2\n}'],
  ['{\n  "a": 1,\n  "b": {"c": {"d": 1}}\n}', "b.c.d", undefined, '{\n  "a": 1\n}'],
  ['{\n  "b": {\n    "c": 1,\n    "d": 2,\n  },\n}', "b.c", undefined, '{\n  "b": {\n    "d": 2,\n  },\n}'],
  ['{\n  "a": 1,\n  "b": 2,\n}', "b", undefined, '{\n  "a": 1,\n}'],
  ['{\n  // Why.\n  "a": 1,\n  // And why.\n  "b": 2\n}', "a", undefined, '{\n  // Why.\n  // And why.\n  "b": 2\n}'],
  ['{\n  "a": 1, // Why.\n  "b": 2\n}', "b", undefined, '{\n  "a": 1 // Why.\n}'],
  ['{"a": 1,}', "a", undefined, "{}"],
  ['{"a": 1}', "b.c", undefined, '{"a": 1}'],
  ["{}", "__proto__.a", 1, '{\n  "__proto__": {\n    "a": 1\n  }\n}'],
  ['{"a": 1}', "a.b", 1, undefined],
  ["{oops", "a", 1, undefined],
])("in %j, setting %s to %s gives %j", (text, path, value, expected) => {
  expect(withField(text, path.split(".").map(anyCase), value)).toBe(expected);
});
