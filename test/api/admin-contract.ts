import { describe, expect, it } from "vitest";
import { generate } from "../../lib/index.js";
import { issueToken } from "../../lib/service/admin/tokens.js";
import { digestOf } from "../../lib/service/store/keys.js";
import { recipeOf } from "../support/games/recipes.js";
import { corridor, LOSS, WIN } from "../support/turtle.js";
import { openContest } from "./client.js";

const NEW = { "if-none-match": "*" };
const TURNED = corridor().replace("East", "West");
const base64 = (content) => Buffer.from(content).toString("base64");
const codeOf = ({ status, json }) => [status, json.code];

export function adminContract(service) {
  async function open(...args) {
    const contest = await openContest(service(), ...args);
    const admin = contest.clientOf(await issueToken(service().store, { role: "admin" }, 0));
    const etagOf = async (path) => (await admin.get(`/files/${path}`)).headers.etag;
    return {
      ...contest,
      admin,
      etagOf,
      textOf: async (path) => (await admin.get(`/files/${path}`)).text,
      put: (path, body, headers = NEW) => admin.get(`/files/${path}`, { method: "PUT", body, headers }),
      remove: (path, headers) => admin.get(`/files/${path}`, { method: "DELETE", headers }),
      log: async () => (await contest.organiser.get("/log")).json.lines,
    };
  }

  describe("an admin's files", () => {
    it("are created, replaced and deleted only in the version that is named", async () => {
      const { put, remove, textOf, organiser, log, admin } = await open();
      const path = "entries/zoë b/main.txt";

      expect(codeOf(await put(path, LOSS, {}))).toEqual([428, "no-precondition"]);
      const created = await put(path, LOSS);
      const first = { "if-match": created.headers.etag };
      expect([created.status, codeOf(await put(path, WIN))]).toEqual([201, [412, "changed"]]);
      const replaced = await put(path, WIN, first);
      expect([replaced.status, (await put(path, LOSS, first)).status, (await remove(path, first)).status]).toEqual([
        200, 412, 412,
      ]);
      expect(await textOf(path)).toBe(WIN);
      await service().settle();
      expect((await organiser.get("/standings")).json.rows).toMatchObject([{ entrant: "zoë b", points: 100 }]);
      expect((await remove(path, { "if-match": replaced.headers.etag })).status).toBe(200);
      expect((await organiser.get(`/files/${path}`)).status).toBe(404);

      const by = digestOf(admin.token).slice(0, 12);
      const lineOf = (how) => ({ by, action: "change-files", outcome: "done", files: [{ path, how }] });
      expect(await log()).toMatchObject(["deleted", "replaced", "created"].map(lineOf));
    });

    it("of which 12 replace one version at once, keep exactly one", async () => {
      const { put, etagOf, textOf, log } = await open();
      const headers = { "if-match": await etagOf("challenge.json") };
      const texts = Array.from({ length: 12 }, (_, index) => JSON.stringify({ title: `By ${index}` }));
      // On a slow machine the wait for the lock runs out, and the answer then says to try again.
      const replace = async (text) => {
        const answer = await put("challenge.json", text, headers);
        return /^Another change/.test(answer.json.detail) ? replace(text) : answer;
      };

      const answers = await Promise.all(texts.map(replace));

      expect(answers.map(({ status }) => status).sort()).toEqual([200, ...Array(11).fill(412)]);
      const kept = texts[answers.findIndex(({ status }) => status === 200)];
      expect(await textOf("challenge.json")).toBe(kept);
      expect((await log()).filter(({ outcome }) => outcome !== "refused")).toMatchObject([
        { outcome: "done", fields: [{ field: "title", after: JSON.stringify(JSON.parse(kept).title) }] },
      ]);
    });

    it("come back in parts", async () => {
      const { put, organiser } = await open();
      await put("README", "0123456789");

      expect(await organiser.get("/files/README", { headers: { range: "bytes=8-20" } })).toMatchObject({
        status: 206,
        text: "89",
        headers: { "content-range": "bytes 8-9/10", "content-disposition": "attachment" },
      });
    });

    it.each([
      ["challenge.json", '{"levels": {"nowhere": {}}}', "unknown-level"],
      ["levels/main.json", corridor(), "unclear-level"],
      ["settings.json", undefined, "no-levels"],
      ["levels/own.json", recipeOf({ seed: "abc" }), "weak-seed"],
    ])("may not make the challenge invalid: %s as %s", async (path, content, code) => {
      const { put, remove, etagOf, textOf, log } = await open();
      const etag = await etagOf(path);
      const before = await textOf(path);
      const headers = etag ? { "if-match": etag } : NEW;

      const answer = await (content ? put(path, content, headers) : remove(path, headers));

      expect(answer).toMatchObject({ status: 422, json: { code: "invalid-challenge", problems: [{ code }] } });
      expect([await textOf(path), await log()]).toEqual([before, []]);
    });

    it("are said to be hidden exactly where an entrant is refused them", async () => {
      const files = { "levels/a.json": corridor(), "levels/b.json": corridor() };
      const { ada, organiser } = await open({ levels: { b: { practice: true } } }, files);

      expect((await organiser.get("/overview")).json.levels).toMatchObject([{ isHidden: true }, { isHidden: false }]);
      expect([(await ada.get("/levels/a")).status, (await ada.get("/levels/b")).status]).toEqual([403, 200]);
    });

    it("mend an invalid challenge one at a time", async () => {
      const { put, organiser } = await open({}, { "levels/a.json": "{", "levels/b.json": "{" });
      const any = { "if-match": "*" };

      expect((await put("levels/a.json", "{", any)).status).toBe(422);
      expect((await put("levels/a.json", corridor(), any)).status).toBe(200);
      expect((await organiser.get("/overview")).json).toMatchObject({
        mayWrite: false,
        levels: [
          { id: "a", valid: true },
          { id: "b", valid: false },
        ],
      });
    });

    it("go together where one is invalid alone, and not at all if one is stale", async () => {
      const rules = (levels) => ({ scoring: "efficiency", levels });
      const { admin, etagOf, ada } = await open(rules({ a: { par: 3 } }), { "levels/a.json": corridor() });
      const filesUnder = (etag) => [
        { path: "levels/b.json", content: base64(corridor()), etag: null },
        { path: "challenge.json", content: base64(JSON.stringify(rules({ a: { par: 3 }, b: { par: 3 } }))), etag },
      ];
      const levels = async () => (await ada.get("")).json.levels.map(({ id }) => id);

      const alone = filesUnder(await etagOf("challenge.json")).slice(1);
      expect((await admin.get("/files", { json: { files: alone } })).status).toBe(422);
      expect((await admin.get("/files", { json: { files: filesUnder("old") } })).status).toBe(412);
      expect(await levels()).toEqual(["a"]);
      expect((await admin.get("/files", { json: { files: filesUnder(await etagOf("challenge.json")) } })).status).toBe(
        200,
      );
      expect(await levels()).toEqual(["a", "b"]);
    });

    it.each(["1.entry", "2.entry", "1.ENTRY", "1.entry. ", "1.ｅntry", "1.entry/x.txt"])(
      "are never the API's entries: %s",
      async (name) => {
        const { put, remove, ada, textOf, stored } = await open();
        await ada.enter(LOSS);
        const path = `entries/ada/main/${encodeURI(name)}`;
        const before = await textOf("entries/ada/main/1.entry");

        for (const answer of [
          await put(path, WIN),
          await put(path, WIN, { "if-match": "*" }),
          await remove(path, { "if-match": "*" }),
        ])
          expect(codeOf(answer)).toEqual([403, "protected"]);
        expect([await stored(), await textOf("entries/ada/main/1.entry")]).toEqual([["ada/main/1.entry"], before]);
      },
    );

    it.each(["../other/settings.json", "a//b", "a\\b", "settings.json/x", ""])("cannot lie at %j", async (path) => {
      const { admin } = await open();

      expect(codeOf(await admin.get("/files", { json: { files: [{ path, content: "", etag: null }] } }))).toEqual([
        400,
        "malformed",
      ]);
    });

    it("are listed a folder at a time", async () => {
      const { organiser, ada } = await open();
      await ada.enter(WIN);

      expect((await organiser.get("/files?limit=2")).json).toMatchObject({
        total: 3,
        folders: ["entries/"],
        files: [{ path: "challenge.json" }],
      });
      expect((await organiser.get("/files?offset=2")).json).toMatchObject({
        folders: [],
        files: [{ path: "settings.json" }],
      });
      expect((await organiser.get("/files?folder=entries/")).json.folders).toEqual(["entries/ada/"]);
    });
  });

  describe("a write that is repeated with its Idempotency-Key", () => {
    const KEY = { "idempotency-key": "k" };

    it("succeeds again, stores nothing over a later change, and has one line in the log", async () => {
      const { ada, put, etagOf, textOf, log } = await open();
      await ada.enter(WIN);
      const headers = { ...KEY, "if-match": await etagOf("settings.json") };
      const replace = () => put("settings.json?losses=true", TURNED, headers);

      const [first, second] = await Promise.all([replace(), replace()]);
      expect([first.status, first.json.losses]).toEqual([200, { entrants: ["ada"], unchecked: [] }]);
      expect(second.json).toEqual(first.json);
      expect(await log()).toMatchObject([{ outcome: "done", losses: { entrants: ["ada"] } }]);

      await put("settings.json", corridor(), { "if-match": "*" });
      expect([(await replace()).status, await textOf("settings.json")]).toEqual([200, corridor()]);
      expect(codeOf(await put("settings.json", corridor(3), headers))).toEqual([422, "key-reused"]);
    });

    it("gives the same tokens, revokes no later one, and rescores once", async () => {
      const { admin, organiser, log } = await open();
      const issue = async (headers) =>
        (await admin.get("/tokens", { method: "POST", body: '{"entrant": "zed"}', headers })).json.tokens[0].token;
      const send = async (method, path) =>
        (await admin.get(path, { method, headers: { "idempotency-key": method } })).status;

      const token = await issue(KEY);
      expect(await issue(KEY)).toBe(token);
      expect(await send("DELETE", "/tokens?entrant=zed")).toBe(200);
      expect(await issue({})).not.toBe(token);
      await issue(KEY);
      expect(await send("DELETE", "/tokens?entrant=zed")).toBe(200);
      expect([await send("POST", "/rescore"), await send("POST", "/rescore")]).toEqual([202, 202]);

      expect((await organiser.get("/tokens")).json.tokens.filter(({ entrant }) => entrant === "zed")).toHaveLength(1);
      expect(await log()).toHaveLength(4);
    });
  });

  describe("a preview", () => {
    it("tells of the ranks that a ban moves, and of the attempts that a replaced level keeps", async () => {
      const { ada, upload, put } = await open({ maxAttempts: 3 });
      await ada.enter(WIN);
      await upload({ "entries/bo/main.txt": LOSS });
      const ban = JSON.stringify({ entrants: { ada: { status: "disqualified" } } });

      expect((await put("challenge.json?preview=true", ban, {})).json.reranked.changes).toEqual([
        { entrant: "ada", name: "ada", rankBefore: 1 },
        { entrant: "bo", name: "bo", rankBefore: 2, rankAfter: 1 },
      ]);
      expect((await put("settings.json?preview=true", TURNED, {})).json.usedAttempts).toEqual([
        { level: "main", attempts: 1, entrants: 1 },
      ]);
    });

    it("stores nothing, and foretells the points that the change then gives", async () => {
      const { ada, upload, put, organiser, textOf, log } = await open();
      await ada.enter(WIN);
      await service().settle();
      // These two are not scored yet.
      await upload({ "entries/bo/main.txt": "ttmm", "entries/cy/main.txt": LOSS });

      const { json } = await put("settings.json?preview=true", TURNED, {});

      expect([json.total, json.unchecked, await textOf("settings.json"), await log()]).toEqual([2, 0, corridor(), []]);
      expect(json.changes.toSorted((a, b) => a.after - b.after)).toMatchObject([
        { entrant: "ada", before: 100, after: 0, rankBefore: 1, levels: [{ level: "main", before: 100, after: 0 }] },
        { entrant: "bo", before: 0, after: 100, rankAfter: 1 },
      ]);
      await put("settings.json", TURNED, { "if-match": "*" });
      await service().settle();
      const { rows } = (await organiser.get("/standings")).json;
      expect(Object.fromEntries(rows.map(({ entrant, points }) => [entrant, points]))).toEqual({
        ada: 0,
        bo: 100,
        cy: 0,
      });
    });

    it("tells of entries that would lose their level", async () => {
      const { ada, remove } = await open({}, { "levels/a.json": corridor(), "levels/b.json": corridor() });
      await ada.enter(WIN, { level: "b" });

      expect((await remove("levels/b.json?preview=true")).json.strays).toEqual([{ level: "b", entries: 1 }]);
    });

    it.each(["preview=1", "preveiw=true"])("that is asked for with ?%s stores nothing either", async (query) => {
      const { put, stored } = await open();

      expect([(await put(`entries/bo/main.txt?${query}`, WIN)).status, await stored()]).toEqual([400, []]);
    });
  });

  describe("an organiser", () => {
    it("sees and replays everybody's entries, uploaded ones too, and fetches the results", async () => {
      const { ada, upload, organiser } = await open();
      await ada.enter(LOSS, { at: 1000 });
      await ada.enter(WIN, { at: 2000 });
      await upload({ "entries/bo/main.txt": WIN, "README.md": "Hello" });
      await service().settle();

      expect((await organiser.get("/activity")).json).toMatchObject({
        total: 4,
        entrants: 2,
        counts: { scored: 3, pending: 0, failed: 0, skipped: 1 },
        entries: [
          { path: "entries/ada/main/2.entry", isWin: true, points: 100, counts: true, isUploaded: false },
          { path: "entries/ada/main/1.entry", isWin: false, points: 0, counts: false },
          { entrant: "bo", points: 100, isUploaded: true },
          { path: "README.md", state: "skipped" },
        ],
      });
      expect((await organiser.get("/activity?search=BO&state=scored")).json.total).toBe(1);
      for (const path of ["entries/ada/main/2.entry", "entries/bo/main.txt"])
        expect((await organiser.get(`/replay?path=${path}`)).json).toMatchObject({
          moves: base64(WIN),
          settings: base64(corridor()),
        });
      expect((await organiser.get("/results/standings.csv")).text).toMatch(/ada.*100/);
      expect((await organiser.get("/results/README.md")).status).toBe(404);

      await upload({ "challenge.json": '{"maxRuns": 1}', "entries/cy/main.txt": `${WIN}\n${WIN}` });
      await service().settle();
      expect((await organiser.get("/activity?search=cy")).json.entries).toMatchObject([
        { isWin: false, outcome: "too-many-runs", points: 0 },
      ]);
    });

    it("is shown copies", async () => {
      const wandering = "ttttmm".repeat(10);
      const straight = "m".repeat(20);
      const entries = { "entries/a/1.txt": wandering, "entries/b/1.txt": wandering, "entries/c/1.txt": straight };
      const { organiser } = await open({}, { "settings.json": corridor(20), ...entries });

      expect((await organiser.get("/copies")).json).toMatchObject({
        checked: 3,
        unchecked: 0,
        groups: [{ level: "main", members: [{ entrant: "a" }, { entrant: "b" }] }],
      });
    });

    it("gets the generator's level, and its par", async () => {
      const { token } = (await open()).organiser;
      const order = { game: "dungeon", difficulty: 2, seed: "s" };

      const { json } = await service().request("/v1/generate", { token, json: order });

      expect(json).toEqual(generate(order));
      expect((await service().request("/v1/solve", { token, body: json.settings })).json).toMatchObject({
        game: "dungeon",
        result: "solved",
        steps: json.par,
      });
      expect((await service().request("/v1/solve", { token, body: "{" })).json).toMatchObject({
        valid: false,
        result: "unknown",
      });
      expect((await service().request("/v1/generate", { token, json: { game: "chess" } })).status).toBe(400);
    });

    it("changes nothing", async () => {
      const { organiser, ada, log } = await open();
      const writes = [
        "PUT /files/a",
        "DELETE /files/settings.json",
        "POST /files",
        "POST /rescore",
        "POST /tokens",
        "DELETE /tokens?all=true",
      ];

      for (const [method, path] of writes.map((write) => write.split(" ")))
        for (const client of [organiser, ada])
          expect(codeOf(await client.get(path, { method, headers: { "if-match": "*" } }))).toEqual([403, "not-yours"]);
      expect(await log()).toEqual([]);
    });
  });

  describe("an admin", () => {
    it("has everything scored again", async () => {
      const { id, admin, ada, log } = await open();
      const inputHashOf = async () => {
        await service().settle();
        return (await service().store.head(`reports/${id}/entries/ada/main/1.entry.report.json`)).metadata.stamp;
      };
      await ada.enter(WIN);
      const before = await inputHashOf();

      expect((await admin.get("/rescore", { method: "POST" })).status).toBe(202);
      expect(await inputHashOf()).not.toBe(before);
      expect(await log()).toMatchObject([{ action: "rescore" }]);
    });

    it("issues tokens from a roster, and revokes them, the command line's too", async () => {
      const { admin, organiser, ada, clientOf, log } = await open();
      const json = { roster: base64("Name,Login\nAda L,ada\nBo K,bo\n") };
      const known = [
        { entrant: "ada", name: "Ada L", isKnown: true },
        { entrant: "bo", name: "Bo K", isKnown: false },
      ];

      expect((await admin.get("/tokens?preview=true", { json })).json.tokens).toEqual(known);
      const { tokens } = (await admin.get("/tokens", { json })).json;
      const bo = clientOf(tokens[1].token);
      expect((await bo.get("")).json).toMatchObject({ role: "entrant", entrant: "bo" });
      expect((await admin.get("/tokens?entrant=ada", { method: "DELETE" })).json.tokens).toHaveLength(2);

      expect([(await ada.get("")).status, (await bo.get("")).status]).toEqual([401, 200]);
      expect((await organiser.get("/tokens")).json.tokens).toMatchObject([{ entrant: "bo" }]);
      expect(await log()).toMatchObject([
        { action: "revoke-tokens", entrants: ["ada"] },
        { action: "issue-tokens", entrants: ["ada", "bo"] },
      ]);
      expect(JSON.stringify(await log())).not.toContain(tokens[1].token);
    });

    it.each([
      { entrant: "ａｄａ" },
      { entrants: ["Straße", "Strasse"] },
      { entrant: "a/b" },
      { entrant: "x", role: "admin" },
      {},
    ])("gets no token for %j", async (json) => {
      const { admin } = await open();

      expect((await admin.get("/tokens", { json })).status).toBe(400);
      expect((await admin.get("/tokens")).json.tokens).toHaveLength(1);
    });

    it("revokes no organiser's token, and nobody's by omission", async () => {
      const { admin, organiser, ada } = await open();
      const revoke = async (query) => (await admin.get(`/tokens${query}`, { method: "DELETE" })).status;

      expect([await revoke(`?id=${digestOf(organiser.token).slice(0, 12)}`), await revoke("")]).toEqual([404, 400]);
      expect([(await organiser.get("")).status, (await ada.get("")).status]).toEqual([200, 200]);
    });
  });
}
