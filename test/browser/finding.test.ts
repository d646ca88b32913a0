import { describe, expect, it } from "vitest";
import { folderOf, movejudge } from "../support/cli.js";
import { ONE_LEVEL } from "../support/grading.js";
import { corridor, SLOW_WIN, WIN } from "../support/turtle.js";
import { button, look, open, poll, textOf } from "./browser.js";
import { choose, fileOf, startConsole, tab } from "./console.js";
import { contest } from "./service/contest.js";

function reportOf(...args) {
  const out = folderOf();
  expect(movejudge(["grade", ...args, "--out", out]).status).toBe(0);
  return open(`file://${out}/index.html`);
}

const allOf = (locator) => poll(() => locator.allInnerTexts());

const ROSTER = `Student,ID,SIS User ID,SIS Login ID,Section,Lab (7)
Points Possible,,,,,100
"Sorensen, Al",1010,20270001,qzal,A,
"Ås, Søren",101,20270002,xsaas,A,
"Nowak, Łukasz",102,20270003,wnow,A,
`;

describe("finding people", () => {
  it("leads from an entrant to their own copies, and matches no words across members", async () => {
    const dungeon = { width: 30, height: 3, "goal-condition": { goal: "exit" } };
    const entities = [
      { type: "player", x: 0, y: 1 },
      { type: "exit", x: 20, y: 1 },
    ];
    const route = (out, back) => `${out} ${"right ".repeat(20)} ${back}`;
    const page = await reportOf(
      folderOf({
        "settings.json": JSON.stringify({ ...dungeon, entities }),
        "entries/101/a.txt": route("up", "down"),
        "entries/ada/a.txt": route("up", "down"),
        "entries/1010/a.txt": route("down", "up"),
        "entries/bo/a.txt": route("down", "up"),
      }),
    );
    const members = allOf(page.locator(".senders a"));

    await button(page, "101").click();
    await page.getByRole("link", { name: "1 group" }).click();
    await members.toEqual(["101", "ada"]);
    await look(page, "report-own-copies");
    await button(page, "Groups of 101 ×").click();
    await members.toHaveLength(4);
    await page.getByRole("searchbox").fill("ada 101");
    await members.toEqual([]);
  });

  it("finds a student in the report by login and without accents, exact matches first", async () => {
    const files = { ...ONE_LEVEL, "entries/1010/a.txt": WIN, "entries/101/a.txt": SLOW_WIN };
    const page = await reportOf(folderOf(files), "--gradebook", `${folderOf({ "book.csv": ROSTER })}/book.csv`);
    const both = ["Ås, Søren", "Sorensen, Al"];

    for (const [query, names] of [
      ["Soren", both],
      ["xsaas", ["Ås, Søren"]],
      ["101", both],
      ["20270003 lukasz", ["Nowak, Łukasz"]],
    ]) {
      await page.getByRole("searchbox").fill(query);
      await allOf(page.locator("tbody th bdi")).toEqual(names);
    }
  });

  it("finds somebody from a roster in the console by login, before they have entered", async () => {
    const { link } = await startConsole({ "inbox/cup/settings.json": corridor() });
    const page = await open(`${link}&challenge=cup&tab=entrants`);
    await choose(page, "Read a roster…", fileOf("class.csv", ROSTER));
    await button(page, "Issue 3 links").click();

    await page.getByRole("searchbox").fill("xsaas");

    await allOf(page.locator("tbody th button")).toEqual(["Ås, Søren"]);
  });

  it("finds an entrant's entries and standing in the console by login", async () => {
    const { link } = await startConsole({
      "inbox/cup/settings.json": corridor(),
      "inbox/cup/entries/101/a.txt": SLOW_WIN,
      "inbox/cup/entries/102/a.txt": WIN,
    });
    const page = await open(`${link}&challenge=cup&tab=entrants`);
    await choose(page, "Read a roster…", fileOf("class.csv", ROSTER));
    await button(page, "Issue 3 links").click();
    await textOf(page.locator(".toast")).toBe("Issued 3 links.");

    for (const name of ["Activity", "Standings"]) {
      await tab(page, name);
      const names = allOf(page.locator("button.link:visible"));
      await names.toHaveLength(2);
      await page.getByRole("searchbox").fill("XSaas");
      await names.toEqual(["101"]);
      await textOf(page.getByRole("main")).toContain("“xsaas” is Ås, Søren (101).");
      await look(page, `console-login-${name}`);
    }
  });

  it("scrolls to the entrant's row on Find me, each time", async () => {
    const crowd = Array.from({ length: 48 }, (_, index) => [`entries/ada${index}/a.txt`, WIN]);
    const { link } = await contest({}, { ...ONE_LEVEL, ...Object.fromEntries(crowd), "entries/ada/a.txt": SLOW_WIN });
    const page = await open(link, { viewport: { width: 390, height: 720 } });
    await textOf(page.getByRole("banner")).toMatch(/49 of 49/);
    await button(page, "Board").click();
    const isInSight = (row) =>
      row.getBoundingClientRect().top >= 0 && row.getBoundingClientRect().bottom <= innerHeight;

    for (let press = 0; press < 2; press++) {
      await button(page, "Find me").click();
      await poll(() => page.locator("tr.self").evaluate(isInSight)).toBe(true);
    }
  });
});
