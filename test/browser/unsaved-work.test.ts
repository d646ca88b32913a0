import { describe, expect, it } from "vitest";
import { folderOf, movejudge } from "../support/cli.js";
import { corridor, WIN } from "../support/turtle.js";
import { button, downloaded, open, poll, textOf, topDialog } from "./browser.js";
import { choose, confirm, field, fileOf, fill, startConsole, tab } from "./console.js";
import { contest } from "./service/contest.js";

const CUP = { "inbox/cup/settings.json": corridor(), "inbox/cup/entries/ada/a.txt": WIN };

/** The question that `act` raises, which is answered with `answer`. Any other question fails the test. */
async function asked(page, act, answer = "dismiss") {
  const [usual] = page.listeners("dialog");
  const question = new Promise((resolve) =>
    page.once("dialog", (dialog) => dialog[answer]().then(() => resolve(dialog.message() || dialog.type()))),
  );
  page.off("dialog", usual);
  await act();
  return question.finally(() => page.on("dialog", usual));
}

const later = (page, script) => () => page.evaluate(`void setTimeout(() => ${script})`);
const close = (page) => () => button(topDialog(page), "Close").click();

describe("unsaved work", () => {
  it("in the console's tabs survives a change of tab, and is asked about on leaving", async () => {
    const page = await open((await startConsole(CUP)).link);
    await page.getByRole("link", { name: "cup" }).click();
    await tab(page, "Rules");
    await fill(page, { Title: "Mine" });
    await tab(page, "Announcements");
    await fill(page, { "New announcement": "Soon" });
    const leave = () => page.getByRole("link", { name: "All challenges" }).click();

    expect(await asked(page, leave)).toMatch(/changes to the rules and the announcement/);
    expect(await asked(page, later(page, "location.reload()"))).toBe("beforeunload");
    expect(page.url()).toContain("tab=announcements");
    await tab(page, "Rules");
    expect(await field(page, "Title").inputValue()).toBe("Mine");

    await asked(page, leave, "accept");
    await fill(page, { Title: "Next cup" });
    expect(await asked(page, later(page, "history.back()"))).toContain("the new challenge");
  });

  it("includes new links, until they are downloaded", async () => {
    const page = await open(`${(await startConsole(CUP)).link}&challenge=cup&tab=entrants`);
    await fill(page, { Names: "bo\ncy" });
    await button(page, "Issue 2 links").click();
    await textOf(page.locator(".toast")).toBe("Issued 2 links.");
    expect(await asked(page, later(page, "location.reload()"))).toBe("beforeunload");
    await downloaded(page, "Download as CSV");

    await button(page, "bo").click();
    await button(page, "Issue a new link").click();
    await button(topDialog(page), "Copy").waitFor();
    expect(await asked(page, close(page), "accept")).toContain("1 new link that you have not copied");
    await poll(() => page.url()).toMatch(/tab=entrants$/);
    await page.reload();
  });

  it("includes typed names, which a roster would replace, but not the names of a roster", async () => {
    const page = await open(`${(await startConsole(CUP)).link}&challenge=cup&tab=entrants`);
    const read = (name) => () => choose(page, "Read a roster…", fileOf("class.csv", `Login\n${name}\n`));
    const names = poll(() => field(page, "Names").inputValue());
    await fill(page, { Names: "bo" });

    expect(await asked(page, later(page, "location.reload()"))).toBe("beforeunload");
    expect(await asked(page, read("cy"))).toContain("the names that you typed");
    await names.toBe("bo");
    await asked(page, read("cy"), "accept");
    await names.toBe("cy");
    await read("dee")();
    await names.toBe("dee");
  });

  it("includes an entrant's exceptions, which outlast Back from their review", async () => {
    const page = await open(`${(await startConsole(CUP)).link}&challenge=cup&tab=entrants`);
    await button(page, "ada").click();
    await fill(page, { Note: "Was ill" });
    await button(page, "Review changes").click();
    await textOf(topDialog(page)).toContain("not set → Was ill");
    expect(await asked(page, later(page, "location.reload()"))).toBe("beforeunload");
    await later(page, "history.back()")();
    await poll(() => page.locator("dialog").count()).toBe(1);

    for (const act of [close(page), later(page, "history.back()")]) {
      expect(await asked(page, act)).toContain("your changes for ada");
      expect(await field(page, "Note").inputValue()).toBe("Was ill");
    }
    await asked(page, close(page), "accept");
    await button(page, "ada").click();
    expect(await field(page, "Note").inputValue()).toBe("");
  });

  it("in a dialog holds it open against Close, Escape and Back, but not once it is saved", async () => {
    const { link, textAt } = await startConsole(CUP);
    const page = await open(`${link}&challenge=cup&tab=levels`);
    await button(page, "Edit main").click();
    await fill(page, { Points: "7" });
    for (const act of [close(page), () => page.keyboard.press("Escape"), later(page, "history.back()")]) {
      expect(await asked(page, act)).toContain("your work on main");
      await poll(() => page.url()).toMatch(/edit=main$/);
      expect(await field(page, "Points").inputValue()).toBe("7");
    }
    await button(page, "Review changes").click();
    await confirm(page);
    expect(textAt("cup/challenge.json")).toContain('"points": 7');
    await poll(() => page.url()).toMatch(/tab=levels$/);

    await tab(page, "Files");
    await button(page, "settings.json").click();
    await fill(page, { "The file's text": "{}" });
    expect(await asked(page, close(page))).toContain("your changes to settings.json");
    await fill(page, { "The file's text": textAt("cup/settings.json") });
    await close(page)();
    await poll(() => page.locator("dialog").count()).toBe(0);
  });

  it("of an entrant is kept, when played moves are sent and when the tab's own storage has gone", async () => {
    const page = await open((await contest({ feedback: "replay" })).link);
    const moves = page.getByRole("textbox", { name: "Moves" });
    await moves.fill("ttt");
    await button(page, "See the level and play").click();
    await button(page, "Move").click();
    await page.evaluate("sessionStorage.clear()");
    await page.reload();
    for (const name of ["Move", "Send these moves"]) await button(page, name).click();

    await textOf(page.locator(".answer")).toMatch(/^Attempt 1 was received.*Success in 2 steps/s);
    expect(await moves.inputValue()).toBe("ttt");

    await page.evaluate("Storage.prototype.setItem = () => { throw new Error('Full'); }; undefined");
    await moves.fill("tttt");
    expect(await asked(page, later(page, "location.reload()"))).toBe("beforeunload");
  });

  it("in a handout is not replaced by played moves without asking", async () => {
    const cwd = folderOf({
      "lab/settings.json": corridor(),
      "lab/challenge.json": '{"feedback": "replay"}',
    });
    movejudge(["handout", "lab", "--entrant", "ada", "--out", "given"], { cwd });
    const page = await open(`file://${cwd}/given/ada/lab.html`);
    await page.getByLabel("Moves").fill("ttt");
    await button(page, "Play").click();
    await button(page, "Move").click();

    expect(await asked(page, () => button(topDialog(page), /^Save/).click())).toContain("the answer that you typed");
    expect(await page.getByLabel("Moves").inputValue()).toBe("ttt");
  });
});
