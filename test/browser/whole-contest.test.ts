import { expect, it } from "vitest";
import { corridor, SLOW_WIN, WIN } from "../support/turtle.js";
import { button, downloaded, HOSTILE, look, open, poll, textOf, topDialog } from "./browser.js";
import { choose, confirm, field, fileOf, fill, startConsole, tab } from "./console.js";

async function enter(page, moves) {
  await tab(page, "Levels");
  await button(page, /^dash/).click();
  await page.getByRole("textbox", { name: "Moves" }).fill(moves);
  await button(page, "Send entry").click();
}

async function signUp(link, name) {
  const page = await open(link);
  await fill(page, { "Your name": name, "Sign-up code": "sesame" });
  await button(page, "Sign up").click();
  await button(page, "I have kept it").click();
  return page;
}

it("a whole contest is run from the browser", { timeout: 600_000 }, async () => {
  const { link, textAt } = await startConsole();
  const page = await open(link, { timezoneId: "Asia/Tokyo", locale: "en-GB" });
  const main = page.getByRole("main");
  const review = () => button(page, "Review changes").last().click();

  // The challenge, from the generator and a file.
  await button(page, "The generator").click();
  await fill(page, { Title: "Spring Cup", Levels: "2", "Last difficulty": "3" });
  await look(page, "console-new");
  await button(page, "Create").click();
  await textOf(main).toMatch(/level1\s+dungeon · 100 points · par \d+.*level2/s);
  await button(page, "Add a level").click();
  await choose(page, "Choose a file…", fileOf("a.json", corridor()));
  await textOf(topDialog(page)).toContain("The shortest win takes 2 steps.");
  await fill(page, { Name: "dash", Points: "60" });
  await review();
  await confirm(page, "Add the level");
  await textOf(main).toMatch(/dash\s+turtle · 60 points · par 2/);
  await look(page, "console-levels");

  await tab(page, "Rules");
  await fill(page, {
    Description: `Be **quick**. ${HOSTILE}`,
    "Description and board": "public",
    "Places for sign-up": "10",
    "Sign-up code": "sesame",
    Closes: "2099-03-01T21:00",
    "A win earns": "efficiency",
    "Attempts on each level": "1",
  });
  await look(page, "console-rules");
  await review();
  await textOf(topDialog(page)).toContain("Nobody's points would change");
  await look(page, "console-review-rules");
  await confirm(page);
  expect(JSON.parse(textAt("spring-cup/challenge.json"))).toMatchObject({
    closesAt: "2099-03-01T21:00:00+09:00",
    signUp: { most: 10, code: "sesame" },
  });

  await tab(page, "Announcements");
  await fill(page, { "New announcement": "Good luck, *everyone*." });
  await button(page, "Post").click();
  await textOf(main.getByRole("listitem")).toContain("Good luck, everyone.");
  await look(page, "console-announcements");

  // Two entrants sign up, and a third gets a link from a roster.
  const publicLink = await page.getByRole("link", { name: /public page/ }).getAttribute("href");
  const ada = await signUp(publicLink, "ada");
  const bo = await signUp(publicLink, "bo");
  await textOf(ada.locator("body")).toContain("Good luck, everyone.");
  await tab(page, "Entrants");
  await choose(page, "Read a roster…", fileOf("class.csv", "Name,Login\nAda L,ada\nCy M,=cy\n"));
  await button(page, "Issue 2 links").click();
  await textOf(page.getByRole("alert")).toContain("Already in use: ada.");
  await button(page, "Only the new names").click();
  await textOf(main).toContain("3 entrants");
  await look(page, "console-entrants");
  const [, cysLink] = /^\ufeffentrant,link,name\r\n'=cy,(.+),Cy M\r\n$/.exec(await downloaded(page, "Download as CSV"));
  const cy = await open(cysLink);
  await tab(page, "Activity");
  for (const [entrant, moves] of [
    [ada, WIN],
    [bo, SLOW_WIN],
    [cy, "ttmm"],
  ]) {
    await enter(entrant, moves);
    await textOf(entrant.getByRole("main")).toContain("Attempt 1 was received");
  }

  // A fourth is uploaded.
  await tab(page, "Files");
  await fill(page, { "Into the folder": "entries/dee" });
  await choose(page, "Choose files…", fileOf("dash.txt", "ttttttttmm"));
  await textOf(topDialog(page)).toMatch(/dee\s+– → 12/);
  await confirm(page, "Upload");
  await look(page, "console-files");
  await tab(page, "Activity");
  await textOf(main).toMatch(/Scored\s+4.*=cy.*0 points.*bo.*20 points.*ada.*60 points.*dee.*Uploaded.*12 points/s);
  await look(page, "console-activity");
  await button(page, "Replay").last().click();
  await textOf(topDialog(page)).toMatch(/entries\/dee\/dash.txt.*At the start/s);
  await button(page, "Shortest route").click();
  await button(page, /First mistake: move 1$/).click();
  await textOf(topDialog(page).getByRole("status")).toContain('A shortest win plays "Move" here.');
  await look(page, "console-replay");
  await button(page, "Close").click();

  // Exceptions.
  await button(page, "bo").click();
  await fill(page, {
    "Extra attempts": "1",
    "Extension until": "2099-03-02T09:30",
    "Points on level1": "5",
    "Reason on level1": "Found a bug",
  });
  await look(page, "console-entrant");
  await review();
  await textOf(topDialog(page)).toMatch(/bo\s+20 → 25/);
  await confirm(page);
  await bo.reload();
  await enter(bo, WIN);
  await textOf(bo.getByRole("main")).toContain("Attempt 2 was received");
  expect(JSON.parse(textAt("spring-cup/challenge.json")).extensions).toEqual({ bo: "2099-03-02T09:30:00+09:00" });
  await button(page, "dee").click();
  await fill(page, { Status: "disqualified" });
  await review();
  await confirm(page);

  // The level is turned round, which only one entry suits.
  await tab(page, "Levels");
  await button(page, "Edit dash").click();
  await choose(page, "Choose a file…", fileOf("b.json", corridor().replace("East", "West")));
  await textOf(topDialog(page)).toContain("The shortest win takes 4 steps.");
  await expect.poll(() => field(page, "Par").inputValue()).toBe("4");
  await look(page, "console-level");
  await review();
  await textOf(topDialog(page)).toMatch(/The points of 4 entrants would change.*Cy M.*0 → 60/s);
  await textOf(topDialog(page)).toMatch(/bo\s+65 → 5/);
  await look(page, "console-preview");
  await confirm(page, "Replace the level");

  await tab(page, "Activity");
  await button(page, "Rescore").click();
  await button(page, "Yes, rescore").click();
  await textOf(page.locator(".toast")).toBe("Every entry is being scored again.");
  await tab(page, "Rules");
  await fill(page, { Closes: "2020-01-01T00:00" });
  await review();
  await confirm(page);
  await ada.reload();
  await textOf(ada.locator("body")).toMatch(/closed/i);

  await tab(page, "Standings");
  await textOf(main.locator("tbody").filter({ visible: true })).toMatch(
    /^1\s+Cy M\s+=cy\s+60.*2\s+bo\s+5.*3\s+ada\s+0/s,
  );
  await look(page, "console-standings");
  await poll(() => downloaded(page, "standings.csv")).toMatch(/\n1,'=cy,.*\n2,bo,.*\n3,ada,/s);
  await tab(page, "Log");
  await textOf(main).toMatch(
    /scored again.*Replaced levels\/dash.json.*dee: Status Ranked → Banned.*Issued 1 link: =cy/s,
  );
  await look(page, "console-log");

  await tab(page, "Entrants");
  for (const name of ["Cy M", "Revoke", "Yes, revoke"]) await button(page, name).click();
  await textOf(topDialog(page)).toContain("Their links no longer work.");
  await cy.reload();
  await textOf(cy.getByRole("banner")).toContain("This link does not work");
});
