import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { loadLevel } from "../../../lib/engine/load.js";
import { readMovesFile } from "../../../lib/engine/moves/read.js";
import { GAME_IDS, GAMES } from "../../../lib/games/index.js";
import { generate } from "../../../lib/index.js";
import { Problems } from "../../../lib/text/problems.js";
import { folderOf } from "../../support/cli.js";
import { corridor } from "../../support/turtle.js";
import { button, IS_FIREFOX, look, open, textOf } from "../browser.js";
import { contest } from "./contest.js";

const PLAY = "See the level and play";

describe("playing a level in the page", () => {
  it("goes by keyboard, undoes, survives a reload, and sends what was played", async () => {
    const page = await open((await contest({ feedback: "replay" })).link);
    const verdict = page.getByRole("dialog").getByRole("status");
    await button(page, PLAY).click();
    await textOf(verdict).toBe("0 steps so far");

    for (const key of ["ArrowDown", "ArrowRight"]) await page.keyboard.press(key);
    await textOf(verdict).toContain("Mine hit");
    for (const key of ["Backspace", "m"]) await page.keyboard.press(key);
    await textOf(verdict).toBe("1 step so far");
    await page.reload();
    await textOf(verdict).toBe("1 step so far");
    await page.keyboard.press("ArrowRight");
    await textOf(verdict).toContain("Success in 2 steps");
    await button(page, "Send these moves").click();

    await textOf(page.locator(":focus")).toMatch(/^Attempt 1 was received.*Success in 2 steps/s);
  });

  // In Firefox, Playwright's tap sends the page no event.
  it.skipIf(IS_FIREFOX)("goes by touch, and only on a level that may be seen", async () => {
    const files = { "levels/a.json": corridor(), "levels/warm-up.json": corridor() };
    const { link } = await contest({ levels: { "warm-up": { practice: true } } }, files);
    const page = await open(link, { hasTouch: true, viewport: { width: 390, height: 720 } });
    await button(page, "Send entry").waitFor();
    expect(await button(page, PLAY).count()).toBe(0);

    await page.getByRole("button", { name: /^warm-up Practice/ }).tap();
    for (const name of [PLAY, "Turn", "Start again", "Right", "Move", "Send these moves"])
      await button(page, name).tap();

    await textOf(page.locator(".answer:visible")).toContain("Success in 2 steps");
  });

  it("wins every game by its own controls, as the service then confirms", async () => {
    const levels = GAME_IDS.map((game) => ({ game, ...generate({ game, difficulty: 2, seed: "page" }) }));
    const files = Object.fromEntries(levels.map(({ game, settings }) => [`levels/${game}.json`, settings]));
    const page = await open((await contest({ feedback: "replay" }, files)).link);

    for (const { game, settings, solution } of levels) {
      const { level } = loadLevel(Buffer.from(settings), GAMES);
      const { moves } = readMovesFile(level, Buffer.from(solution), new Problems("moves"));
      await page.getByRole("button", { name: new RegExp(`^${game}`) }).click();
      await page.getByRole("heading", { name: game, exact: true }).waitFor();
      await button(page, PLAY).click();
      await button(page, "Undo").waitFor();
      for (let index = 0; index < moves.list.length; index++) {
        if (index === 3) await look(page, `service-play-${game}`);
        if (level.controls.arrow) await page.keyboard.press(moves.label(index)[0].toLowerCase());
        else {
          await page.getByRole("textbox", { name: "Command" }).fill(moves.label(index));
          await page.keyboard.press("Enter");
        }
      }
      await button(page, "Send these moves").click();
      await textOf(page.locator(".answer:visible")).toContain("✓");
    }

    await textOf(page.getByRole("banner")).toMatch(/Your points\s+500 of 500/);
  });

  it.skipIf(IS_FIREFOX)("lets a newcomer win a maze by its buttons alone, on a phone", async () => {
    const { settings, solution } = generate({ game: "navigator", difficulty: 5, seed: "page" });
    const { link } = await contest({ feedback: "replay" }, { "settings.json": settings });
    const page = await open(link, { hasTouch: true, viewport: { width: 390, height: 720 } });
    await page.locator(".task summary").tap();
    await textOf(page.locator(".task")).toMatch(/Rules.*Room 11: .*How to answer/s);
    await look(page, "service-task");
    await button(page, PLAY).tap();
    const dialog = page.getByRole("dialog");
    await textOf(dialog.locator(".map-marks")).toMatch(/door is an exit/);

    await dialog.getByRole("textbox").fill("help");
    await button(page, "Do it").tap();
    await textOf(dialog.getByRole("log")).toContain("Makes a quarter turn");
    await textOf(dialog.getByRole("status")).toMatch(/^\s*0 steps so far/);
    await button(page, "Give up").tap();
    await textOf(dialog.getByRole("status")).toContain("Still inside");
    await button(page, "Undo").tap();
    for (const line of solution.trim().split("\n"))
      await dialog.getByRole("button", { name: line === "exit" ? "finish trade" : line }).tap();
    await button(page, "Send these moves").tap();

    await textOf(page.locator(".answer")).toMatch(/✓.*Escaped/s);
  });

  it("offers a plug-in's moves as buttons, and takes back a move on which it fails", async () => {
    const source = `export default { id: "x", moves: ["go", "break"], read: (json) => json, start: () => 0,
      step: (_, state, move) => move === "go" ? state + 1 : null.oops,
      verdict: (_, state) => ({ won: state === 2 }), draw: (_, state) => ["at " + state] };`;
    const args = ["--plugin", join(folderOf({ "x.mjs": source }), "x.mjs")];
    const page = await open((await contest({ feedback: "replay" }, { "settings.json": '{"game": "x"}' }, args)).link);

    for (const name of [PLAY, "go", "break"]) await button(page, name).click();
    await textOf(page.getByRole("dialog").getByRole("alert")).toContain("oops");
    for (const name of ["Close", PLAY]) await button(page, name).click();
    await textOf(page.locator(".drawing")).toBe("at 1");
    for (const name of ["go", "Send these moves"]) await button(page, name).click();

    await textOf(page.locator(".answer")).toMatch(/✓.*in 2 steps/s);
  });
});
