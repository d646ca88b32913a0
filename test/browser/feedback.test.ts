import { expect, it } from "vitest";
import { folderOf, movejudge } from "../support/cli.js";
import { sampleOf } from "../support/samples.js";
import { corridor } from "../support/turtle.js";
import { HOSTILE, look, open, textOf } from "./browser.js";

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
  await main.toMatch(/160 of 300.*50% × 80% × 100 = 40.*Par is 5\. The first mistake is move 5\..*notes\.txt/s);
  await main.toContain(HOSTILE);
  await look(page, "feedback");
  await page.getByRole("button", { name: "See the mistake" }).first().click();
  await textOf(page.getByRole("status")).toMatch(/After 5 moves\s*No shortest win remains/);
  await look(page, "feedback-mistake");
});
