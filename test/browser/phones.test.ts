import { readdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { GAME_IDS } from "../../lib/games/index.js";
import { generate } from "../../lib/index.js";
import { folderOf, movejudge } from "../support/cli.js";
import { corridor, SLOW_WIN, WIN } from "../support/turtle.js";
import { button, open, poll, textOf, topDialog } from "./browser.js";
import { startConsole, tab } from "./console.js";
import { contest } from "./service/contest.js";

const UPRIGHT = { viewport: { width: 390, height: 720 } };
const SIDEWAYS = { viewport: { width: 740, height: 360 } };
const PLAY = "See the level and play";

const save = (page, name) =>
  process.env.SCREENSHOTS && page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` });

/** The parts that are not wholly in their dialog's sight, or are too low to use. */
const hiddenOf = (parts) =>
  parts.flatMap((part) => {
    const { top, bottom, right, height } = part.getBoundingClientRect();
    const frame = part.closest("dialog").getBoundingClientRect();
    const isInside = top >= frame.top && bottom <= Math.min(frame.bottom, innerHeight) && right <= frame.right;
    return isInside && height >= (part.matches("canvas") ? 100 : 20) ? [] : part.outerHTML.slice(0, 80);
  });

describe("a phone held sideways", () => {
  it("shows every game's level beside its controls, by hand and in a replay's dialog", async () => {
    const levels = GAME_IDS.map((game) => ({ game, ...generate({ game, difficulty: 5, seed: "page" }) }));
    const files = Object.fromEntries(levels.map(({ game, settings }) => [`levels/${game}.json`, settings]));
    const page = await open((await contest({ feedback: "replay" }, files)).link, SIDEWAYS);
    const expectInSight = async (name, parts) => {
      await button(topDialog(page), name.startsWith("play") ? "Undo" : "Step forward").waitFor();
      await save(page, `sideways-${name}`);
      const picture = ".verdict, .board > canvas, .room, [role=log]";
      await poll(() => topDialog(page).locator(`${picture}, ${parts}`).evaluateAll(hiddenOf)).toEqual([]);
      await button(page, "Close").click();
    };

    for (const { game, solution } of levels) {
      await page.getByRole("button", { name: new RegExp(`^${game}`) }).click();
      await page.getByRole("heading", { name: game, exact: true }).waitFor();
      await button(page, PLAY).click();
      await expectInSight(`play-${game}`, ".play-controls :is(input, button), button:text-is('Undo')");
      await page.getByRole("textbox", { name: "Moves" }).fill(solution);
      await button(page, "Send entry").click();
      await button(page.locator(".answer:visible"), /replay/i).click();
      await expectInSight(`replay-${game}`, ".room-map, .stage :is(input, select, button)");
    }
  });
});

describe("a phone", () => {
  it("keeps a maze's buttons when a command is begun that nothing completes", async () => {
    const { settings } = generate({ game: "navigator", difficulty: 5, seed: "page" });
    const page = await open((await contest({ feedback: "replay" }, { "settings.json": settings })).link, UPRIGHT);
    await button(page, PLAY).click();
    const buttons = topDialog(page).locator(".explained button");
    await buttons.first().waitFor();
    const offered = await buttons.allInnerTexts();

    await topDialog(page).getByRole("textbox").fill("use ");

    expect(offered.join()).not.toContain("use");
    expect(await buttons.allInnerTexts()).toEqual(offered);
  });

  const NAMES = ["introduction", "labyrinthinecatacombs", "x".repeat(70)];
  const LEVELS = Object.fromEntries(
    NAMES.flatMap((name) => [
      [`levels/${name}.json`, corridor()],
      [`entries/ada/${name}.txt`, WIN],
      [`entries/bo/${name}.txt`, SLOW_WIN],
    ]),
  );

  /** Where one of the words, outside a path, runs over two lines, and whether the page is too wide. */
  function faultsIn(words) {
    const faults = [document.documentElement, ...document.querySelectorAll("dialog[open]")]
      .filter(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth)
      .map(({ tagName }) => `${tagName} is too wide`);
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let text = texts.nextNode(); text; text = texts.nextNode()) {
      for (const { 0: word, index } of text.data.matchAll(new RegExp(`(?<!/)(${words.join("|")})`, "g"))) {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        if (range.getClientRects().length > 1) faults.push(text.parentElement.outerHTML.slice(0, 120));
      }
    }
    return faults;
  }

  async function expectWhole(page, name) {
    await textOf(page.getByRole("main")).toContain(NAMES[1]);
    await save(page, `names-${name}`);
    expect.soft(await page.evaluate(faultsIn, NAMES.slice(0, 2)), name).toEqual([]);
  }

  it("breaks a level's name only where it is wider than the page, in the service", async () => {
    const page = await open((await contest({}, LEVELS)).link, UPRIGHT);
    await expectWhole(page, "levels");
    for (const name of ["History", "Board"]) {
      await button(page, name).click();
      await expectWhole(page, name);
    }

    const files = Object.entries(LEVELS).map(([path, text]) => [`inbox/cup/${path}`, text]);
    const staff = await open(`${(await startConsole(Object.fromEntries(files))).link}&challenge=cup`, UPRIGHT);
    for (const name of ["Activity", "Levels", "Standings"]) {
      await tab(staff, name);
      await expectWhole(staff, `console-${name}`);
    }
    await button(staff, "ada").click();
    await expectWhole(staff, "console-entrant");
  });

  it("does so in the class report, the feedback and the handout", async () => {
    const folder = folderOf(LEVELS);
    const out = folderOf();
    movejudge(["grade", folder, "--out", `${out}/results`, "--feedback", `${out}/feedback`]);
    movejudge(["handout", folder, "--entrant", "ada", "--out", `${out}/handout`]);
    const page = await open(`file://${out}/results/index.html`, UPRIGHT);
    for (const name of ["Levels", "Entries", "Standings"]) {
      await button(page, name).first().click();
      await expectWhole(page, `report-${name}`);
    }
    await button(page, "ada").click();
    await expectWhole(page, "report-entrant");

    for (const kind of ["feedback", "handout"]) {
      const name = readdirSync(`${out}/${kind}`, { recursive: true }).find((path) => /^ada.*\.html$/.test(path));
      await page.goto(`file://${out}/${kind}/${name}`);
      await expectWhole(page, kind);
    }
  });
});
