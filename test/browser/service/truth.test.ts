import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { FolderStore } from "../../../lib/platform/local/store/folder-store.js";
import { findToken, revokeToken } from "../../../lib/service/admin/tokens.js";
import { ONE_LEVEL } from "../../support/grading.js";
import { pluginPath } from "../../support/samples.js";
import { LOSS, SLOW_WIN, WIN } from "../../support/turtle.js";
import { button, look, open, textOf } from "../browser.js";
import { contest, enter, inSeconds } from "./contest.js";

const RECIPE = JSON.stringify({ generate: { game: "turtle", difficulty: 2, seed: "a long secret" } });

describe("an entrant's page", () => {
  it("states their own attempts, and the ties of a recipe", async () => {
    const rules = { maxAttempts: 3, entrants: { ada: { extraAttempts: 2 } }, ties: "earliest" };
    const page = await open((await contest(rules, { "levels/maze.json": RECIPE })).link);

    await button(page, "About").click();

    await textOf(page.getByRole("main")).toMatch(/5 attempts on each level.*from its par.*last counted win first/s);
    await look(page, "truth-about");
  });

  it("shows the par of their own draw, and not a written one that is ignored", async () => {
    const rules = { scoring: "efficiency", levels: { maze: { par: 987 } } };
    const page = await open((await contest(rules, { "levels/maze.json": RECIPE })).link);

    await textOf(page.locator(".brief")).toMatch(/Par\s+\d\d? steps/);
  });

  it("offers no shown draw of a fixed level that is secret", async () => {
    const files = { "settings.json": readFileSync("samples/plugins/mastermind/challenge/levels/code.json") };
    const rules = { feedback: "replay", levels: { main: { program: { shown: 1 } } } };
    const page = await open((await contest(rules, files, ["--plugin", pluginPath("mastermind")])).link);

    await textOf(page.locator(".program-brief")).toMatch(/1 shown draw.*No level is given out/s);
    expect(await button(page, /^Download/).count()).toBe(0);
  });

  it("counts down to the results only while some are hidden", async () => {
    const { link, amend } = await contest({ closesAt: inSeconds(-60), revealAt: inSeconds(9000), feedback: "none" });
    const page = await open(link);
    await textOf(page.getByRole("banner")).toMatch(/Results in\s+2h/);

    amend({ feedback: "outcome" });
    await page.reload();

    await textOf(page.getByRole("banner")).toContain("Your points");
    expect(await page.getByRole("banner").innerText()).not.toContain("Results in");
  });

  it("does not take another entrant for them, whose display name is their id", async () => {
    const files = { ...ONE_LEVEL, "entries/bo/a.txt": WIN };
    const page = await open((await contest({ entrants: { bo: { name: "ada" } } }, files)).link);
    await button(page, "Board").click();
    await textOf(page.locator("tbody")).toContain("ada");
    await textOf(page.getByRole("banner")).toMatch(/Your rank\s+–/);

    await button(page, "Levels").click();
    await enter(page, SLOW_WIN);
    await textOf(page.getByRole("banner")).toMatch(/Your rank\s+2 of 2/);
    await button(page, "Board").click();

    await textOf(page.locator("tr.self")).toMatch(/^2\s+ada\s*you/);
  });

  it("puts the result in place of a hidden receipt at the reveal", async () => {
    const { url, link, amend } = await contest({ feedback: "none", revealAt: inSeconds(3600) });
    const page = await open(url);
    await page.clock.install();
    await page.goto(link);
    await enter(page, WIN);
    await textOf(page.getByRole("status")).toContain("Results are hidden until");

    amend({ revealAt: inSeconds(-1) });
    await page.clock.fastForward(60_000);

    await textOf(page.getByRole("status")).toMatch(/attempt 1.*Success/s);
    expect(await page.getByRole("main").innerText()).not.toContain("Results are hidden");
    await look(page, "truth-revealed");
  });

  it("says why nothing can be sent: under a daily limit while playing, and on every tab under a ban", async () => {
    const { link, amend } = await contest({ feedback: "replay", maxAttemptsPerDay: 1 });
    const page = await open(link);
    await enter(page, LOSS);
    await button(page, "See the level and play").click();
    await textOf(page.getByRole("dialog")).toMatch(/reached the daily limit.*You may enter again at \w+,/);
    await look(page, "truth-play-limit");
    await button(page, "Close").click();

    amend({ entrants: { ada: { status: "disqualified" } } });
    await page.reload();

    await textOf(page.getByRole("main")).toContain("You have been disqualified");
    expect(await page.getByRole("textbox").count()).toBe(0);
    await look(page, "truth-banned");
    await button(page, "Board").click();
    await textOf(page.getByRole("main")).toContain("You have been disqualified");
  });

  it("folds the task on a phone, and does not call a program's level hidden", async () => {
    const { link } = await contest({ levels: { maze: { program: {} } } }, { "levels/maze.json": RECIPE });
    const page = await open(link, { viewport: { width: 390, height: 720 } });
    await button(page, "Send entry").waitFor();
    expect(await page.getByRole("main").innerText()).not.toContain("How to answer");
    await look(page, "truth-folded");

    await page.getByText("The task", { exact: true }).click();

    await textOf(page.locator(".task")).toContain("Your program reads the rest of the level");
  });
});

describe("the public page", () => {
  it("goes by the service's clock", async () => {
    const { url } = await contest({ signUp: { most: 1 }, closesAt: inSeconds(9000) });
    const page = await open(url);
    await page.clock.install({ time: Date.now() + 86_400_000 });

    await page.goto(`${url}/#challenge=cup`);

    await textOf(page.getByRole("banner")).toMatch(/Closes in\s+2h/);
  });

  it("does not offer a revoked link, and says that sign-up is full or closed", async () => {
    const { url, store, amend } = await contest({ signUp: { most: 1 } });
    const page = await open(`${url}/#challenge=cup`);
    await page.getByLabel("Your name").fill("Zoë");
    await button(page, "Sign up").click();
    const link = await page.getByRole("textbox", { name: "Your link" }).inputValue();
    const files = new FolderStore(store);
    await revokeToken(files, await findToken(files, link.split("token=")[1]));

    await page.goto(`${url}/#challenge=cup`);

    await textOf(page.getByRole("main")).toMatch(/Zoë no longer works.*no room for more entrants/s);
    expect(await button(page, /Continue as|Sign up/).count()).toBe(0);
    await look(page, "truth-full");
    amend({ closesAt: inSeconds(-1) });
    await page.reload();
    await textOf(page.getByRole("main")).toContain("Sign-up closed at");
  });
});
