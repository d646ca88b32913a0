// What the first release stored. Add to these tests and to test/fixtures, but never change them.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import * as z from "zod";
import { filesIn, folderOf, movejudge, resultsIn } from "../support/cli.js";
import { fixtureOf } from "../support/fixture.js";
import { PATIENTLY, serve } from "../support/service/serve.js";

const { store: STORE, tokens: TOKENS, copy, served } = fixtureOf("format-1", "cup");
const STORED = filesIn(`${STORE}/reports/cup`);

/** Later releases may add fields, reword problems, and raise a game's rules. */
function expectSameResults(files) {
  expect(Object.keys(files)).toEqual(expect.arrayContaining(Object.keys(STORED)));
  for (const [path, text] of Object.entries(STORED).filter(([path]) => path.endsWith(".json"))) {
    const { problems: _, rules: __, skipped = [], ...stored } = JSON.parse(text);
    expect(JSON.parse(files[path]), path).toMatchObject(stored);
    expect(JSON.parse(files[path]).skipped ?? []).toHaveLength(skipped.length);
  }
}

describe("a store of format 1", () => {
  it("grades to the results that it holds", () => {
    const out = folderOf();

    movejudge(["grade", `${STORE}/inbox/cup`, "--out", out]);

    expectSameResults(resultsIn(out));
  });

  it("is served whole, with its tokens, attempts, keys and standings", async () => {
    const { root, ask } = await served();

    const { entries } = await ask("ada", "/entries");
    expect(entries.map(({ attempt, report }) => [attempt, report.runs[0].outcome])).toEqual([
      [1, "mine-hit"],
      [2, "success"],
    ]);
    const retry = { method: "POST", body: "mmm", headers: { "idempotency-key": "first" } };
    expect(await ask("ada", "/levels/turtle/entries", retry)).toMatchObject({
      attempt: 1,
      receivedAt: entries[0].receivedAt,
    });
    await vi.waitFor(
      async () => expect(await ask("organiser", "/standings")).toMatchObject(JSON.parse(STORED["standings.json"])),
      PATIENTLY,
    );
    expect(movejudge(["rescore", "cup", "--store", root]).status).toBe(0);
    expectSameResults(filesIn(join(root, "reports/cup")));
  });

  it.each(Object.keys(TOKENS))("gives the token of %s no right to write", async (holder) => {
    const { url } = await serve(copy());
    const headers = { authorization: `Bearer ${TOKENS[holder]}`, "if-match": "*" };

    for (const route of [
      "PUT /files/challenge.json",
      "DELETE /files/challenge.json",
      "POST /rescore",
      "POST /tokens",
    ]) {
      const [method, path] = route.split(" ");
      const answer = await fetch(`${url}/v1/challenges/cup${path}`, { method, headers, body: "{}" });
      expect(answer.status, route).toBe(403);
    }
  });
});

describe("the published schemas", () => {
  it.each([
    [
      "report",
      Object.keys(STORED)
        .filter((path) => path.endsWith(".report.json"))
        .map((path) => STORED[path]),
      { status: "won" },
    ],
    ["standings", [STORED["standings.json"]], { rows: [{}] }],
    ["challenge", [readFileSync(`${STORE}/inbox/cup/challenge.json`, "utf8")], { count: "first" }],
  ])("accept a stored %s and refuse a wrong one", (name, texts, slip) => {
    const schema = z.fromJSONSchema(JSON.parse(readFileSync(`schemas/${name}.schema.json`, "utf8")));

    for (const text of texts) expect(schema.safeParse(JSON.parse(text)).error).toBeUndefined();
    expect(schema.safeParse({ ...JSON.parse(texts[0]), ...slip }).success).toBe(false);
  });
});
