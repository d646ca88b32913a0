import { describe, expect, it } from "vitest";
import { issueToken } from "../../lib/service/admin/tokens.js";
import { envelopeOf, TWO_LEVELS, zipOf } from "../support/grading.js";
import { SLOW_WIN, WIN } from "../support/turtle.js";
import { openContest } from "./client.js";

export function identityContract(service) {
  async function open(config, files) {
    const contest = await openContest(service(), config, files);
    const admin = contest.clientOf(await issueToken(service().store, { role: "admin" }, 0));
    const stranger = contest.clientOf(undefined);
    return {
      ...contest,
      admin,
      stranger,
      signUp: (name, code, headers) => stranger.get("/entrants", { json: { name, code }, headers }),
      invite: (roster) => admin.get("/tokens", { json: { roster: Buffer.from(roster).toString("base64") } }),
    };
  }

  describe("what others see", () => {
    it("holds no note, address, login or student number, and finds none", async () => {
      const { ada, stranger, upload, invite, clientOf } = await open({
        board: "public",
        overrides: { "cy@uni.example": { main: { points: 5, note: "medical" } } },
        entrants: { dlogin: { name: "Di" } },
      });
      const [bo] = (await invite("Name,Login,Email\nBø Li,blogin,bo@uni.example")).json.tokens;
      await clientOf(bo.token).enter(WIN);
      await upload({ "entries/cy@uni.example/a": WIN, "entries/20271234/a": WIN, "entries/dlogin/a": WIN });
      await service().settle();

      for (const viewer of [ada, stranger]) {
        const { text, json } = await viewer.get("/standings");
        expect(text).not.toMatch(/medical|uni\.example|2027123|login/);
        expect(json.rows.map(({ name }) => name).sort()).toEqual(["Anonymous", "Anonymous", "Bø Li", "Di"]);
        for (const id of ["cy@uni.example", "20271234", "blogin", "DLOGIN", "bo@uni", "Bo%20blog"]) {
          expect((await viewer.get(`/standings?search=${id}`)).json.total).toBe(0);
          expect((await viewer.get(`/standings?around=${id}&limit=1`)).json.offset).toBe(0);
        }
      }
      expect((await stranger.get("/standings?search=bo%20li")).json.total).toBe(1);
      expect((await clientOf(bo.token).get("")).text).not.toContain("uni.example");
      const own = await clientOf(bo.token).get("/standings?around=BLOGIN&limit=1");
      expect(own.json.rows).toMatchObject([{ entrant: "blogin", name: "Bø Li" }]);
    });

    it("gives the viewer's id to no other row, though it is that row's display name", async () => {
      const { ada, upload } = await open({ entrants: { bo: { name: "ada" } } });
      await upload({ "entries/bo/a": WIN, "entries/ada/a": SLOW_WIN });
      await service().settle();

      expect((await ada.get("/standings")).json.rows).toMatchObject([
        { rank: 1, entrant: "ada (another entrant)", name: "ada" },
        { rank: 2, entrant: "ada", name: "ada" },
      ]);
    });
  });

  describe("one entrant", () => {
    it("has a link from a Canvas roster and a file in its download", async () => {
      const { organiser, upload, invite, clientOf } = await open({}, TWO_LEVELS);
      const [{ token }] = (await invite('Student,ID,SIS Login ID,Section\n"Two, Student",102,stwo,A')).json.tokens;
      await clientOf(token).enter(WIN, { level: "level1" });
      await upload({ "batches/submissions.zip": zipOf({ "twostudent_102_9001_level2.txt": WIN }) });
      await service().settle();

      expect((await organiser.get("/standings")).json.rows).toMatchObject([{ entrant: "102", points: 200 }]);
    });

    it("has the attempts, history and row of every spelling of their name", async () => {
      const { ada, upload, stored } = await open({ maxAttempts: 2 });
      await upload({ "entries/Ada/main/1.entry": envelopeOf(SLOW_WIN, "2026-01-01T00:00:00Z") });

      expect((await ada.enter(WIN)).json.attempt).toBe(2);
      expect((await ada.enter(WIN)).json.code).toBe("no-attempts-left");
      await service().settle();
      expect(await stored()).toEqual(["Ada/main/1.entry", "Ada/main/2.entry"]);
      expect((await ada.get("/entries?marked=true&entrant=ADA")).json).toMatchObject({ total: 2, points: 100 });
      expect((await ada.get("/standings")).json.rows).toMatchObject([{ entrant: "ada" }]);
    });

    it("has one daily quota over two folders", async () => {
      const { ada, upload } = await open({ maxAttemptsPerDay: 2 });
      const at = Date.parse("2027-01-05T12:00:00Z");
      await upload({
        "entries/Ada/main/1.entry": envelopeOf(WIN, "2027-01-05T10:00:00Z"),
        "entries/ada/main/1.entry": envelopeOf(WIN, "2027-01-01T10:00:00Z"),
        "entries/ada/main/2.entry": envelopeOf(WIN, "2027-01-05T11:00:00Z"),
      });

      expect((await ada.enter(WIN, { at })).json.detail).toContain("2027-01-06T10:00:00");
    });

    it("gets and loses tokens under any spelling", async () => {
      const { admin } = await open();

      expect((await admin.get("/tokens", { json: { entrant: "ADA" } })).json.tokens).toMatchObject([
        { entrant: "ada", isKnown: true },
      ]);
      expect((await admin.get("/tokens?entrant=Ada", { method: "DELETE" })).json.tokens).toHaveLength(2);
    });
  });

  describe("a caller without a token", () => {
    it("shares no account with a roster, but can be given a new link", async () => {
      const { signUp, invite, admin } = await open({ signUp: { most: 5 } });
      await signUp("Bo Li");

      expect((await invite("Name\nCy\nbo li")).json.detail).toContain('signed up as "Bo Li"');
      expect((await admin.get("/tokens")).json.tokens).toHaveLength(2);
      expect((await admin.get("/tokens", { json: { entrant: "Bo Li" } })).status).toBe(201);
    });

    it("takes no name that looks like another, or like a student's id", async () => {
      const { signUp } = await open({ signUp: { most: 5 } });
      await signUp("Red Fox");

      for (const name of ["R\u0435d Fox", "R\u0415D F\u039fX", "\u0430da"])
        expect((await signUp(name)).json.code, name).toBe("name-taken");
      for (const name of ["102", "bo@uni.example", "s1234567"]) expect((await signUp(name)).status, name).toBe(400);
      for (const name of ["Red Box", "Лиса", "Team 2027"]) expect((await signUp(name)).status, name).toBe(201);
    });

    it("locks only themselves out behind a proxy", async () => {
      const { signUp } = await open({ signUp: { most: 5, code: "sesame" } });
      const from = (address, claimed) => ({ "x-forwarded-for": `${claimed}, ${address}` });
      for (let guess = 0; guess < 20; guess++)
        await signUp("Bo", "wrong", from("198.51.100.1", `198.51.100.${guess + 2}`));

      expect((await signUp("Bo", "sesame", from("198.51.100.1", "198.51.100.99"))).status).toBe(429);
      expect((await signUp("Cy", "sesame", from("198.51.100.2", "198.51.100.1"))).status).toBe(201);
    });
  });

  it("of two admins' changes that are valid only apart, one is stored", async () => {
    for (let round = 0; round < 4; round++) {
      const { admin, ada } = await open({}, TWO_LEVELS);
      const headers = { "if-match": "*" };
      const answers = await Promise.all([
        admin.get("/files/challenge.json", { method: "PUT", headers, body: '{"levels": {"level2": {"points": 5}}}' }),
        admin.get("/files/levels/level2.json", { method: "DELETE", headers }),
      ]);

      expect(answers.map(({ status }) => status).sort()).toEqual([200, 422]);
      expect((await ada.get("")).status).toBe(200);
    }
  });
}
