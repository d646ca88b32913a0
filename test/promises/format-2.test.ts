// What the release with contests, webhooks and files of pairs stored. Add to these tests, but never change them.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { filesIn, folderOf, movejudge, resultsIn } from "../support/cli.js";
import { fixtureOf } from "../support/fixture.js";
import { PATIENTLY } from "../support/service/serve.js";

const { store: STORE, tokens: TOKENS, served, deliveries } = fixtureOf("format-2", "open");
const STANDINGS = JSON.parse(readFileSync(`${STORE}/reports/open/standings.json`, "utf8"));
const POINTS = [
  { entrant: "ada", points: 100 },
  { entrant: "cy", points: 100 },
  { entrant: "Bo", points: 8.3 },
];

describe("a store of format 2", () => {
  it("grades to the standings that it holds, with each entrant's own level", () => {
    const out = folderOf();

    movejudge(["grade", `${STORE}/inbox/open`, "--out", out]);

    expect(STANDINGS.rows).toMatchObject(POINTS);
    expect(JSON.parse(resultsIn(out)["standings.json"])).toMatchObject(STANDINGS);
  });

  it("is served with its public board, attempts, log and scored pairs", async () => {
    const { root, ask } = await served();

    await vi.waitFor(async () => expect((await ask(undefined, "/standings")).rows).toMatchObject(POINTS), PATIENTLY);
    const retry = { method: "POST", headers: { "idempotency-key": "first" } };
    const { moves } = JSON.parse(readFileSync(join(root, "inbox/open/entries/ada/own/1.entry"), "utf8"));
    expect(await ask("ada", "/levels/own/entries", { ...retry, body: Buffer.from(moves, "base64") })).toMatchObject({
      attempt: 1,
      report: { runs: [{ won: true }] },
    });
    expect(await ask("cy", "/entries?marked=true")).toMatchObject({ entrant: "cy", total: 1 });
    expect((await ask("admin", "/log")).lines).toMatchObject([{ action: "change-files" }, { action: "issue-tokens" }]);
    expect(filesIn(join(root, "bulk"))).toEqual(filesIn(`${STORE}/bulk`));
  });

  it("keeps its tokens' roles, and the names and seats that were taken", async () => {
    const { ask } = await served();
    const signUp = (name) =>
      ask(undefined, "/entrants", { method: "POST", body: JSON.stringify({ name, code: "kestrel" }) });

    expect(await ask("ada", "/rescore", { method: "POST" })).toMatchObject({ status: 403 });
    expect(await ask("admin", "/overview")).toMatchObject({ mayWrite: true });
    expect(await signUp("BO")).toMatchObject({ code: "name-taken" });
    expect(await signUp("di")).toMatchObject({ entrant: "di" });
    expect(await signUp("ed")).toMatchObject({ code: "full" });
  });

  it("delivers the webhook's waiting messages with its secret", async () => {
    const sent = await deliveries();

    const scored = sent.filter(({ type }) => type === "entry.scored").map(({ data }) => data.entrant);
    expect(scored.sort()).toEqual(["Bo", "ada", "cy"]);
    expect(sent.map(({ type }) => type)).toContain("bulk.finished");
    expect(new Set(sent.map(({ secret }) => secret))).toEqual(new Set([TOKENS.webhook]));
  });
});
