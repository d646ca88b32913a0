import { describe, expect, it } from "vitest";
import { digestOf, ENTRANT_TOKENS, TOKENS } from "../../lib/service/store/keys.js";
import { zipOf } from "../support/grading.js";
import { LOSS, WIN } from "../support/turtle.js";
import { openContest, withoutAge } from "./client.js";

const START = Date.parse("2027-03-01T10:00:00Z");
const HOUR = 3_600_000;
const after = (hours) => ({ at: START + hours * HOUR });
const timeAfter = (hours) => new Date(after(hours).at).toISOString();
const statusesOf = (answers) => answers.map(({ status }) => status).sort();

export function contestContract(service) {
  async function open(config) {
    const contest = await openContest(service(), config);
    const stranger = contest.clientOf(undefined);
    const signUp = (name, code, options) => stranger.get("/entrants", { json: { name, code }, ...options });
    return { ...contest, stranger, signUp };
  }

  describe("sign-up", () => {
    it("gives a token that enters this challenge under that name, and opens no other", async () => {
      const { signUp, clientOf, organiser } = await open({ signUp: { most: 5 } });

      const { status, json } = await signUp("  Zoe\u0308   O'Neil ");

      expect([status, json.entrant]).toEqual([201, "Zoë O'Neil"]);
      expect((await clientOf(json.token).enter(WIN)).status).toBe(201);
      await service().settle();
      expect((await organiser.get("/standings")).json.rows).toMatchObject([{ entrant: "Zoë O'Neil", points: 100 }]);
      expect((await (await open({})).clientOf(json.token).get("")).status).toBe(403);
    });

    it("refuses a name that a token, an upload or the rules have, in any spelling", async () => {
      const config = {
        signUp: { most: 9 },
        overrides: { cy: { main: { points: 5 } } },
        entrants: { di: { status: "hidden" } },
      };
      const { id, signUp, upload } = await open(config);
      await upload({ "entries/Bo.txt": WIN, "batches/canvas.zip": zipOf({ "studentone_101_9001_moves.txt": WIN }) });
      const released = { format: 1, role: "entrant", challenge: id, entrant: "old", issuedAt: timeAfter(0) };
      await service().store.put(`${TOKENS}${digestOf(id)}.json`, Buffer.from(JSON.stringify(released)));
      await service().settle();

      for (const name of ["ADA", "ａｄａ", "a\u200dda", "bo", "Cy", "di", "studentone", "Old"])
        expect((await signUp(name)).json, name).toMatchObject({ status: 409, code: "name-taken" });
      expect((await signUp("adam")).status).toBe(201);
    });

    it.each(["", "..", "a/b", "x".repeat(41), "ada\u202e", "a\0b", "a.zip"])("refuses the name %j", async (name) => {
      expect((await (await open({ signUp: { most: 1 } })).signUp(name)).status).toBe(400);
    });

    it("gives a name to one of those who race for it, and seats to just `most`", async () => {
      const { signUp, upload } = await open({ signUp: { most: 4 } });

      const rivals = await Promise.all(["bo", "Bo", "BO", "bO"].map((name) => signUp(name)));
      const names = Array.from({ length: 8 }, (_, index) => `e${index}`);
      const crowd = await Promise.all(names.map((name) => signUp(name)));

      expect(statusesOf(rivals)).toEqual([201, 409, 409, 409]);
      expect(statusesOf(crowd)).toEqual([201, 201, 201, 403, 403, 403, 403, 403]);
      await upload({ "challenge.json": '{"signUp": {"most": 5}}' });
      expect((await signUp(names[crowd.findIndex(({ status }) => status === 403)])).status).toBe(201);
      expect((await signUp("last")).json.code).toBe("full");
    });

    it("is open before the challenge is, and closes with it", async () => {
      const { signUp, stranger } = await open({ signUp: { most: 5 }, opensAt: timeAfter(1), closesAt: timeAfter(2) });

      expect((await signUp("bo", undefined, after(0))).status).toBe(201);
      expect((await signUp("cy", undefined, after(3))).json).toMatchObject({ status: 403, code: "not-open" });
      expect((await stranger.get("", after(3))).json.signUp).toBeUndefined();
    });

    it("says beforehand that it is full or closed, as a sign-up would be told", async () => {
      const { signUp, stranger } = await open({ signUp: { most: 1 }, closesAt: timeAfter(2) });
      expect((await stranger.get("/sign-up", after(0))).json).toEqual({});
      await signUp("bo", undefined, after(0));

      for (const [hours, code] of [
        [1, "full"],
        [3, "not-open"],
      ]) {
        const { detail } = (await signUp("cy", undefined, after(hours))).json;
        expect((await stranger.get("/sign-up", after(hours))).json).toEqual({ refusal: { code, detail } });
      }
    });

    it("wants the code, never shows it, and takes none for a while after twenty wrong ones", async () => {
      const { signUp, stranger, ada } = await open({ signUp: { code: "Kestrel", most: 5 } });
      expect((await stranger.get("")).json.signUp).toEqual({ needsCode: true });
      expect((await stranger.get("")).text + (await ada.get("")).text).not.toMatch(/kestrel/i);
      expect((await signUp("ada")).json.code).toBe("wrong-code");
      expect((await signUp("bo", " kestrel ", after(0))).status).toBe(201);

      for (let guess = 0; guess < 20; guess++) expect((await signUp("cy", guess, after(0))).status).toBe(403);

      expect(await signUp("cy", "Kestrel", after(0))).toMatchObject({ status: 429, headers: { "retry-after": "300" } });
      expect((await signUp("cy", "Kestrel", after(0.1))).status).toBe(201);
    });

    it("honours nothing that its role could write but an entrant's token for that challenge", async () => {
      const { id, clientOf } = await open({});
      const other = await open({});
      const token = `mj_${"0".repeat(48)}_${id}`;
      const statusWith = async (holder, client = clientOf(token)) => {
        const record = Buffer.from(JSON.stringify({ format: 1, issuedAt: timeAfter(0), ...holder }));
        await service().store.put(`${ENTRANT_TOKENS}${digestOf(id)}/${digestOf(token)}.json`, record);
        return (await client.get("")).status;
      };

      expect(await statusWith({ role: "entrant", challenge: id, entrant: "bo" })).toBe(200);
      for (const role of ["organiser", "admin"]) expect(await statusWith({ role })).toBe(401);
      expect(await statusWith({ role: "entrant", challenge: other.id, entrant: "bo" }, other.clientOf(token))).toBe(
        401,
      );
    });
  });

  describe("a caller without a token", () => {
    const TOLD = {
      description: "Be *quick*.",
      levels: { main: { description: "A secret hint" } },
      announcements: [3, 1, 2].map((hours) => ({ at: timeAfter(hours), text: `At ${hours}` })),
    };

    it("cannot tell a private challenge from one that is missing", async () => {
      const { stranger } = await open(TOLD);
      for (const [path, options] of [[""], ["/standings"], ["/sign-up", {}], ["/entrants", { json: { name: "bo" } }]]) {
        const missing = await service().request(`/v1/challenges/missing${path}`, { ...options });
        expect(await stranger.get(path, options)).toMatchObject({ status: options ? 403 : 401, text: missing.text });
      }
    });

    it("who may sign up reads the description, and nothing of the levels or the board", async () => {
      const { stranger } = await open({ ...TOLD, signUp: { most: 1 } });
      const { json } = await stranger.get("", after(4));

      expect(json).toMatchObject({ role: "public", description: "Be *quick*.", levels: [] });
      expect(json.announcements).toBeUndefined();
      expect((await stranger.get("/standings")).status).toBe(401);
    });

    it("gets a public board as entrants do, in answers that may be cached", async () => {
      const { stranger, ada, entrant } = await open({ ...TOLD, board: "public" });
      await (await entrant("bo")).enter(WIN);
      await service().settle();
      const brief = await stranger.get("", after(2));
      const board = await stranger.get("/standings");

      expect(brief.json.announcements.map(({ text }) => text)).toEqual(["At 2", "At 1"]);
      expect(brief.text).not.toContain("secret");
      expect((await ada.get("")).json.levels[0].description).toBe("A secret hint");
      expect(board.json.rows).toMatchObject([{ entrant: "bo", points: 100 }]);
      expect(await ada.get("/standings")).toMatchObject({ text: board.text, headers: { "cache-control": "no-store" } });
      for (const { headers } of [brief, board])
        expect(headers).toMatchObject({ "cache-control": "public, max-age=5", vary: "authorization" });
    });

    it("sees how old the board is, unless it is frozen", async () => {
      const { stranger } = await open({ board: "public", freezeAt: timeAfter(2) });
      await service().settle();

      expect(Date.parse((await stranger.get("/standings", after(1))).json.asOf)).toBeGreaterThan(0);
      expect((await stranger.get("/standings", after(3))).json).not.toHaveProperty("asOf");
    });

    it.each([{ freezeAt: timeAfter(1) }, { feedback: "none" }, { entrants: { ada: { status: "hidden" } } }])(
      "fetches no changed byte after an entry that %j hides",
      async (hiding) => {
        const { stranger, ada } = await open({ board: "public", ...hiding });
        const everything = async () => {
          await service().settle();
          const paths = ["", "/standings", "/standings?around=ada", "/standings?search=ada"];
          return Promise.all(paths.map(async (path) => withoutAge((await stranger.get(path, after(3))).text)));
        };
        const before = await everything();

        expect((await ada.enter(WIN, after(2))).status).toBe(201);

        expect(await everything()).toEqual(before);
      },
    );
  });

  describe("the board", () => {
    it("gives an entrant's page, and the rows that match a search", async () => {
      const { ada, upload } = await open({});
      await upload(
        Object.fromEntries(["Al", "Bo", "Émile Roux", "Roux Bis"].map((name) => [`entries/${name}.txt`, WIN])),
      );
      await ada.enter(LOSS);
      await service().settle();
      const pageOf = async (query) => {
        const { total, offset, rows } = (await ada.get(`/standings?${encodeURI(query)}`)).json;
        return [total, offset, ...rows.map(({ rank, name }) => `${rank} ${name}`)];
      };

      expect(await pageOf("around=ada&limit=2")).toEqual([5, 4, "5 ada"]);
      expect(await pageOf("around=nobody&limit=1")).toEqual([5, 0, "1 Al"]);
      expect(await pageOf("search=ROUX, emile")).toEqual([1, 0, "1 Émile Roux"]);
      expect((await pageOf("search=roux&offset=1")).slice(0, 2)).toEqual([2, 1]);
    });

    it("puts exact matches first, and searches the unranked and the activity alike", async () => {
      const entrants = { cy: { status: "hidden" }, sorensen: { name: "Rocket" } };
      const { organiser, upload } = await open({ entrants });
      await upload({ "entries/sorensen/a.txt": WIN, "entries/Søren/a.txt": LOSS, "entries/cy/a.txt": WIN });
      await service().settle();
      const foundBy = async (path) => {
        const { rows = [], unranked = [], entries = [] } = (await organiser.get(path)).json;
        return [...rows, ...unranked, ...entries].map(({ entrant }) => entrant);
      };

      expect(await foundBy("/standings?search=Soren")).toEqual(["Søren", "sorensen"]);
      expect(await foundBy("/activity?search=Soren")).toEqual(["Søren", "sorensen"]);
      expect(await foundBy("/standings?search=cy")).toEqual(["cy"]);
      expect(await foundBy("/standings?search=rocket")).toEqual(["sorensen"]);
    });

    it("shows a student's id and lateness only to them and the organiser", async () => {
      const config = {
        late: { dueAt: timeAfter(0), perDay: 0.1 },
        overrides: { 101: { main: { points: 5 } } },
      };
      const { ada, organiser, entrant, upload } = await open(config);
      await upload({
        "batches/canvas.zip": zipOf({
          "studentone_LATE_101_9001_moves.txt": WIN,
          "studenttwo_102_9002_moves.txt": WIN,
        }),
      });
      await service().settle();
      const { text, json } = await ada.get("/standings");

      expect(json.rows[1]).toMatchObject({ entrant: "studentone", late: false, unmatched: 0, points: 5 });
      expect(text).not.toMatch(/10[12]|daysLate/);
      expect((await ada.get("/standings?search=101")).json.total).toBe(0);
      expect((await ada.get("/standings?around=101&limit=1")).json.offset).toBe(0);
      for (const client of [organiser, await entrant("101")])
        expect((await client.get("/standings?search=101")).json.rows).toMatchObject([{ entrant: "101", late: true }]);
    });
  });

  describe("an entrant's brief", () => {
    it.each([
      ["disqualified", { entrants: { ADA: { status: "disqualified", note: "Copied" } } }, /disqualified/],
      ["not-open", { closesAt: timeAfter(0.5) }, /closed/],
      ["no-attempts-left", { maxAttempts: 1 }, /1 attempt/],
      ["daily-limit", { maxAttemptsPerDay: 1, closesAt: timeAfter(24) }, /may enter again at/],
      ["daily-limit", { maxAttemptsPerDay: 1, closesAt: timeAfter(23) }, /close before you may enter again/],
    ])("foretells the refusal %s", async (code, rules, words) => {
      const { ada, upload } = await open({});
      await ada.enter(LOSS, after(0));
      expect((await ada.get("", after(1))).text).not.toContain("refusal");
      await upload({ "challenge.json": JSON.stringify(rules) });

      const { json, text } = await ada.get("", after(1));

      const { refusal } = json.levels[0];
      expect(refusal).toEqual({ code, detail: expect.stringMatching(words) });
      expect((await ada.enter(WIN, after(1))).json).toMatchObject({
        code,
        detail: expect.stringContaining(refusal.detail),
      });
      expect(json.refusal).toEqual(code === "disqualified" ? refusal : undefined);
      expect(text).not.toContain("Copied");
    });

    it("has their own extra attempts, and an extension that is written under their name in a download", async () => {
      const { ada, entrant, upload } = await open({
        maxAttempts: 3,
        entrants: { ada: { extraAttempts: 2 } },
        late: { dueAt: timeAfter(0), perDay: 0.1 },
        extensions: { studentone: timeAfter(48) },
      });
      await upload({ "batches/canvas.zip": zipOf({ "studentone_101_9001_moves.txt": WIN }) });
      await service().settle();

      expect((await ada.get("")).json).toMatchObject({ maxAttempts: 5, late: { dueAt: timeAfter(0) } });
      expect((await (await entrant("101")).get("")).json).toMatchObject({
        maxAttempts: 3,
        late: { dueAt: timeAfter(48) },
      });
    });
  });

  describe("the daily quota", () => {
    it("takes so many attempts in any 24 hours, and says when the next may come", async () => {
      const { ada } = await open({ maxAttemptsPerDay: 2 });
      await ada.enter(LOSS, after(0));
      const keyed = { headers: { "idempotency-key": "k" } };
      await ada.enter(LOSS, { ...after(10), ...keyed });

      expect(await ada.enter(WIN, after(23))).toMatchObject({ status: 429, headers: { "retry-after": "3600" } });
      expect((await ada.enter(LOSS, { ...after(23), ...keyed })).json.attempt).toBe(2);
      expect((await ada.get("", after(23))).json.levels[0].nextAttemptAt).toBe(timeAfter(24));
      expect((await ada.enter(WIN, after(24))).json.attempt).toBe(3);
      expect((await ada.enter(WIN, after(25))).json.code).toBe("daily-limit");
    });

    it("holds under a race", async () => {
      const { ada } = await open({ maxAttemptsPerDay: 2 });
      const answers = await Promise.all(Array.from({ length: 5 }, () => ada.enter(LOSS, after(0))));
      expect(statusesOf(answers)).toEqual([201, 201, 429, 429, 429]);
    });
  });
}
