import { expect, it } from "vitest";
import * as library from "../../lib/index.js";
import { publishedSchemas } from "../../scripts/published-schemas.js";
import { filesIn } from "../support/cli.js";

it("the published schemas are current; npm run schemas writes them", () => {
  expect(filesIn("schemas")).toEqual(publishedSchemas());
});

it("the library exports these functions", () => {
  expect(Object.keys(library).sort()).toEqual([
    "begin",
    "defineGame",
    "describe",
    "evaluate",
    "generate",
    "generateSet",
    "prepare",
    "solve",
  ]);
});
