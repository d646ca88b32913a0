import { expect, it } from "vitest";
import { folderOf, movejudge } from "../support/cli.js";
import { sampleOf } from "../support/samples.js";
import { corridor } from "../support/turtle.js";
import { button, HOSTILE, look, open, poll, textOf } from "./browser.js";
import { expectOneScreen } from "./replay/pages.js";

it("a feedback page explains the points, and opens the replay at the first mistake", async () => {
  const config = {
    title: "Lab 3",
    feedback: "replay",
    partial: 0.5,
    overrides: { ada: { maze: { points: 20, note: HOSTILE } } },
  };
  const challenge = folderOf({
    "challenge.json": JSON.stringify(config),
    "levels/beach.json": corridor(5),
    "levels/maze.json": sampleOf("navigator").settings,
    "levels/vault.json": sampleOf("dungeon").settings,
    "entries/ada/beach.txt": "mmmmtm",
    "entries/ada/maze.txt": "jump",
    "entries/ada/vault.txt": sampleOf("dungeon").win,
    "entries/ada/notes.txt": "",
  });
  const cwd = folderOf();
  expect(movejudge(["grade", challenge, "--out", "out", "--feedback", "pages"], { cwd }).status).toBe(0);

  const page = await open(`file://${cwd}/pages/ada.html`);

  const main = textOf(page.getByRole("main"));
  await main.toMatch(/160 of 300.*50% × 80% × 100 = 40.*Par is 5\. The first mistake is move 5, "Turn"\..*notes\.txt/s);
  await main.toContain(HOSTILE);
  await look(page, "feedback");
  await page.getByRole("button", { name: "See the mistake" }).first().click();
  await textOf(page.getByRole("status")).toMatch(/After 5 moves\s*No shortest win remains/);
  await expectOneScreen(page);
  await look(page, "feedback-mistake");
  expect(await button(page, "Shortest route").count()).toBe(0);

  await page.keyboard.press("End");
  await poll(() => page.url()).toMatch(/#level=beach&moment=6$/);
  await page.reload();
  await textOf(page.getByRole("dialog").getByRole("status")).toContain("in 6 steps");
  await page.keyboard.press("Escape");
  await poll(() => page.url()).not.toContain("=");
});

it("a feedback page offers a shortest route once the challenge has closed", async () => {
  const challenge = folderOf({
    "challenge.json": JSON.stringify({ feedback: "replay", closesAt: "2001-01-01T00:00:00Z" }),
    "levels/beach.json": corridor(5),
    "entries/ada/beach.txt": "tmmmm",
  });
  const cwd = folderOf();
  movejudge(["grade", challenge, "--out", "out", "--feedback", "pages"], { cwd });
  const page = await open(`file://${cwd}/pages/ada.html`);

  await button(page, "See the mistake").click();
  await button(page, "Shortest route").click();

  await textOf(page.getByRole("status")).toContain('A shortest win plays "Move" here.');
  await page.keyboard.press("End");
  await textOf(page.getByRole("status")).toContain("Later moves were not played.");
  await expectOneScreen(page);
  await look(page, "feedback-ghost");
});
