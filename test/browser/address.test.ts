import { describe, expect, it } from "vitest";
import { folderOf, movejudge } from "../support/cli.js";
import { corridor, WIN } from "../support/turtle.js";
import { button, look, open, poll, textOf, topDialog } from "./browser.js";
import { field, fill, startConsole, tab } from "./console.js";
import { contest, enter } from "./service/contest.js";

const dialogs = (page) => poll(() => page.locator("dialog").count());
const fragment = (page) => poll(() => new URL(page.url()).hash.replace(/token=[^&]*&?/, ""));
const close = (page) => button(topDialog(page), "Close").click();
const back = (page) => page.evaluate("history.back()");
const forward = (page) => page.evaluate("history.forward()");
const entriesOf = (count, prefix = "") =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`${prefix}entries/ada/${index}.txt`, WIN]));

function graded() {
  const cwd = folderOf();
  const challenge = folderOf({
    "challenge.json": '{"feedback": "replay"}',
    "settings.json": corridor(),
    ...entriesOf(7),
    "entries/bo/a.txt": WIN,
  });
  movejudge(["grade", challenge, "--out", "out", "--feedback", "pages"], { cwd });
  return { report: `file://${cwd}/out/index.html`, feedback: `file://${cwd}/pages/ada.html` };
}

describe("a page's address", () => {
  it("lets Back close a feedback page's replay, which Close takes out of the history", async () => {
    const page = await open(graded().feedback);
    await button(page, "Replay").click();
    await page.keyboard.press("End");
    await fragment(page).toBe("#level=main&moment=2");
    await back(page);
    await dialogs(page).toBe(0);
    expect(await page.locator(":focus").innerText()).toBe("Replay");

    await forward(page);
    await textOf(topDialog(page).getByRole("status")).toContain("in 2 steps");
    await close(page);
    await fragment(page).toBe("");
    await page.goBack();
    expect(page.url()).toBe("about:blank");
  });

  it("keeps a move that was reached just before a reload, but not for a link that is opened anew", async () => {
    const { feedback } = graded();
    const page = await open(feedback);
    const status = topDialog(page).getByRole("status");
    await button(page, "Replay").click();
    // The address is written by a timer, which must not win the race.
    await page.evaluate("window.setTimeout = () => 0; undefined");
    await page.keyboard.press("ArrowRight");
    await textOf(status).toBe("After 1 move");

    await page.reload();

    await fragment(page).toBe("#level=main&moment=1");
    await page.keyboard.press("End");
    await page.goto("about:blank");
    await page.goto(`${feedback}#level=main&moment=0`);
    await textOf(status).toBe("At the start");
  });

  it("restores nested dialogs and their lists, and closes them one at a time", async () => {
    const page = await open(graded().report);
    await button(page, "ada").click();
    await button(page, "Next entrant").click();
    await button(page, "Previous entrant").click();
    await button(topDialog(page), "Next").click();
    await topDialog(page)
      .getByRole("link", { name: /^Replay/ })
      .first()
      .click();
    await page.keyboard.press("ArrowRight");
    await fragment(page).toContain("moment=1");
    const link = page.url();

    await page.reload();
    await textOf(topDialog(page).getByRole("status")).toContain("After 1 move");
    await back(page);
    await textOf(topDialog(page)).toContain("6–7 of 7");
    await back(page);
    await dialogs(page).toBe(0);
    await fragment(page).toBe("");

    const pasted = await open(link);
    await dialogs(pasted).toBe(2);
    await pasted.keyboard.press("Escape");
    await dialogs(pasted).toBe(1);
    await close(pasted);
    await poll(() => pasted.url()).toBe(link.split("#")[0]);
    await button(pasted, "bo").waitFor();
  });

  it("never leaves an entrant's page blocked by a hidden dialog, and keeps a replay's move", async () => {
    const { link } = await contest({ feedback: "replay" });
    const page = await open(`${link}&tab=About`);
    await tab(page, "Levels");
    await button(page, "See the level and play").click();
    await back(page);
    await dialogs(page).toBe(0);
    await fragment(page).toBe("#tab=Levels");

    await enter(page, WIN);
    await button(page.locator(".answer"), "Replay").click();
    await textOf(topDialog(page).getByRole("status")).toBe("At the start");
    await page.keyboard.press("ArrowRight");
    await fragment(page).toBe("#tab=Levels&replay=main%2F1&moment=1");
    await page.reload();
    await textOf(topDialog(page).getByRole("status")).toBe("After 1 move");
    expect(await button(page, "Copy link").count()).toBe(0);
    await look(page, "address-replay");

    await page.goto(`${link}&tab=About&play=main`);
    await fragment(page).toBe("#tab=About");
    await tab(page, "History");
    await button(page, "Moves").click();
    await page.reload();
    await poll(() => page.getByLabel("What was sent").inputValue()).toBe(WIN);
  });

  it("keeps the console's tab behind a dialog, and does not bring a preview back", async () => {
    const { link } = await startConsole({ "inbox/cup/settings.json": corridor(), ...entriesOf(30, "inbox/cup/") });
    const page = await open(`${link}&challenge=cup&tab=files`);
    await tab(page, "Activity");
    await button(page, "Next").click();
    await textOf(page.getByRole("main")).toContain("26–30 of 30");
    await button(page, "ada").first().click();
    await button(topDialog(page), "Next").click();
    await page.reload();
    await textOf(topDialog(page)).toContain("11–20 of 30");
    await back(page);
    await dialogs(page).toBe(0);
    await textOf(page.getByRole("main")).toContain("26–30 of 30");

    await tab(page, "Rules");
    await fill(page, { Title: "Cup" });
    await button(page, "Review changes").click();
    await dialogs(page).toBe(1);
    await back(page);
    await dialogs(page).toBe(0);
    await Promise.all([page.waitForEvent("framenavigated"), forward(page)]);
    await fragment(page).toBe("#challenge=cup&tab=rules");
    expect([await page.locator("dialog").count(), await field(page, "Title").inputValue()]).toEqual([0, "Cup"]);

    await page.goto(`${link}&challenge=cup&tab=files&folder=entries%2F&review=open`);
    await fragment(page).toBe("#challenge=cup&tab=files&folder=entries%2F");
    await button(page, "ada/").waitFor();
  });
});
