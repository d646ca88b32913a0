// What the release with programs, display names and tasks stored. Add to these tests, but never change them.
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { filesIn, folderOf, movejudge, resultsIn } from "../support/cli.js";
import { fixtureOf } from "../support/fixture.js";
import { PATIENTLY } from "../support/service/serve.js";

const { store: STORE, tokens: TOKENS, copy, served, deliveries } = fixtureOf("format-3", "league");
const STANDINGS = JSON.parse(readFileSync(`${STORE}/reports/league/standings.json`, "utf8"));
const POINTS = [
  { entrant: "a1815", name: "Ada Sørlie", points: 176 },
  { entrant: "Bo", points: 100 },
  { entrant: "cy", withheld: expect.anything() },
];

function gradingOf(challenge) {
  const out = folderOf();
  movejudge(["grade", `${STORE}/inbox/${challenge}`, "--out", out]);
  return resultsIn(out);
}

const untilBoardIsWhole = (ask) =>
  vi.waitFor(async () => expect((await ask("organiser", "/standings")).rows).toMatchObject(POINTS), PATIENTLY);

describe("a store of format 3", () => {
  it("grades to the standings that it holds, with its programs and worked-out par", () => {
    expect(STANDINGS.rows).toMatchObject(POINTS);
    expect(JSON.parse(gradingOf("league")["standings.json"])).toMatchObject(STANDINGS);
  });

  it("grades a folder on its own settings", () => {
    const path = "2027/a17/moves.txt.report.txt";

    expect(gradingOf("hiring")[path]).toBe(readFileSync(`${STORE}/reports/hiring/${path}`, "utf8"));
  });

  it("is served with its board, names, programs and log", async () => {
    const { ask } = await served();

    await untilBoardIsWhole(ask);
    expect((await ask(undefined, "/standings?search=ada")).rows).toMatchObject([{ name: "Ada Sørlie" }]);
    const { moves } = JSON.parse(readFileSync(`${STORE}/inbox/league/entries/a1815/planner/1.entry`, "utf8"));
    const retry = { method: "POST", headers: { "idempotency-key": "program" }, body: Buffer.from(moves, "base64") };
    expect(await ask("ada", "/levels/planner/entries?language=python", retry)).toMatchObject({ attempt: 1 });
    expect(await ask("bo", "/entries?marked=true")).toMatchObject({ entrant: "Bo", total: 2, points: 100 });
    const { lines } = await ask("admin", "/log");
    expect(lines.map(({ action }) => action)).toEqual(["change-files", "enter", "issue-tokens"]);
    expect(JSON.stringify(lines[0])).toContain("Good luck.");
  });

  it("gives the same board and scored pairs once all that is derived has been lost", async () => {
    const root = copy();
    for (const folder of ["reports", "private/ledgers", "private/bulk", "bulk/out"])
      rmSync(join(root, folder), { recursive: true });
    const { ask } = await served(root);

    await untilBoardIsWhole(ask);
    const summaries = Object.entries(filesIn(`${STORE}/bulk/out`)).filter(([path]) => path.endsWith("summary.json"));
    expect(summaries).toHaveLength(2);
    for (const [path, text] of summaries) {
      const read = () => JSON.parse(readFileSync(join(root, "bulk/out", path), "utf8"));
      await vi.waitFor(() => expect(read().groups).toMatchObject(JSON.parse(text).groups), PATIENTLY);
    }
  });

  it("keeps its tokens' roles, and the names, lookalikes and seats that were taken", async () => {
    const { ask } = await served();
    const signUp = (name) =>
      ask(undefined, "/entrants", { method: "POST", body: JSON.stringify({ name, code: "kestrel" }) });

    for (const holder of ["ada", "bo", "organiser"])
      expect(await ask(holder, "/rescore", { method: "POST" }), holder).toMatchObject({ status: 403 });
    expect(await ask("ada", "/log")).toMatchObject({ status: 403 });
    expect(await ask("admin", "/overview")).toMatchObject({ mayWrite: true });
    // This one ends in a Cyrillic letter.
    expect(await signUp("B\u043e")).toMatchObject({ code: "name-taken" });
    expect(await signUp("di")).toMatchObject({ entrant: "di" });
    expect(await signUp("ed")).toMatchObject({ code: "full" });
  });

  it("recognises a repeat of an admin's write, and gives the same token", async () => {
    const { ask } = await served();
    const person = { entrant: "a1815", name: "Ada Sørlie", accounts: ["asorlie"] };
    const repeat = {
      method: "POST",
      headers: { "idempotency-key": "links" },
      body: JSON.stringify({ entrants: [person] }),
    };

    expect((await ask("admin", "/tokens", repeat)).tokens).toMatchObject([{ token: TOKENS.ada }]);
    expect((await ask("admin", "/tokens")).tokens).toContainEqual(expect.objectContaining(person));
    expect((await ask("admin", "/log")).lines).toHaveLength(3);
  });

  it("delivers the webhook's waiting messages with its secret", async () => {
    const sent = await deliveries();

    const scored = sent.filter(({ type }) => type === "entry.scored").map(({ data }) => data.entrant);
    expect(scored.sort()).toEqual(["Bo", "Bo", "a1815", "a1815"]);
    expect(new Set(sent.map(({ secret }) => secret))).toEqual(new Set([TOKENS.webhook]));
  });
});
