import { describe, expect, it } from "vitest";
import { GAME_IDS } from "../../../lib/games/index.js";
import { PLUGIN_IDS, PLUGINS, pluginPath, samplePath } from "../../support/samples.js";
import { corridor } from "../../support/turtle.js";
import { button, HOSTILE, IS_FIREFOX, look, poll, textOf } from "../browser.js";
import { expectOneScreen, replayOf, replayOfTexts } from "./pages.js";

const worldWith = (intro) =>
  JSON.stringify({
    files: { "Wrld_File.txt": { commands: [], intro }, "Levels/start_level/a.txt": { name: HOSTILE, story: "" } },
  });

describe.each([...GAME_IDS, ...PLUGIN_IDS])("a replay of %s", (game) => {
  const flags = PLUGIN_IDS.includes(game) ? ["--plugin", pluginPath(game)] : [];
  const hasScore = PLUGINS[game]?.score !== undefined;
  const best = hasScore ? "best" : "shortest";
  // A player is not told an adventure's own names for its rooms.
  const shown = (message) => (game === "adventure" ? message.split(" ")[0] : message);

  it.each(["win", "loss"])("steps to the outcome of its report, in a %s", async (part) => {
    const { page, runs, verdict } = await replayOf(samplePath(game, "settings"), samplePath(game, part), { flags });
    const [{ won, steps, score, message }] = runs;

    for (let step = 1; step < steps; step++) await page.keyboard.press("ArrowRight");
    await verdict.toBe(`After ${steps - 1} moves`);
    await look(page, `replay-${game}-${part}`);
    // In Firefox, Playwright scrolls whatever it clicks to the middle.
    await button(page, "Step forward").press("Enter");

    await verdict.toContain(`${shown(message)} ${won && hasScore ? `with a score of ${score}` : `in ${steps} steps`}`);
    await expectOneScreen(page);
    expect(await page.getByText(/shortest|best (win|route|score)/i).count()).toBe(0);
  });

  it.skipIf(PLUGINS[game]?.hasView)("offers a best win under --analyse, which wins in par", async () => {
    const { page, runs, verdict } = await replayOf(samplePath(game, "settings"), samplePath(game, "loss"), {
      flags: [...flags, "--analyse"],
    });
    const { par, firstMistake } = runs[0].analysis;

    await button(page, hasScore ? "Best route" : "Shortest route").click();
    if (firstMistake) await page.getByRole("button", { name: `First mistake: move ${firstMistake}` }).click();
    await verdict.toContain(firstMistake ? `A ${best} win plays` : "At the start");
    await poll(() => page.getByTitle(`The ${best} route plays`).count()).toBeGreaterThan(0);
    for (const key of await page.locator(".ghost-key").allInnerTexts()) expect(key).toBe(`${best} route`);
    await expectOneScreen(page);
    await look(page, `replay-${game}-ghost`);
    await button(page, `Watch a ${best} win`).click();
    await page.keyboard.press("End");

    await verdict.toMatch(new RegExp(`^✓.* ${hasScore ? `with a score of ${par}` : `in ${par} steps`}$`));
    await button(page, "Back to the run").click();
    await page.keyboard.press("End");
    await verdict.toContain(shown(runs[0].message));
  });
});

describe("a replay", () => {
  it("plays, pauses, scrubs and changes run", async () => {
    const { page, verdict } = await replayOf(samplePath("turtle", "settings"), samplePath("turtle", "win"));

    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Space");
    await verdict.toContain("Mine hit");
    await look(page, "replay-mine");
    await page.getByRole("button", { name: "Fell off the edge" }).click();
    await page.getByRole("slider").fill("2");

    await textOf(page.getByRole("list", { name: "Moves" }).locator("[aria-current]")).toMatch(/^2\s*Turn\s*$/);
    expect(await button(page, "Play").isVisible()).toBe(true);
    await page.keyboard.press("End");
    await look(page, "replay-fall");
  });

  it("draws only what is in sight of 100,000 moves on a board two billion wide", async () => {
    const settings = corridor(2e9).replace('"rows":2', '"rows":2000000000');
    const { page, verdict } = await replayOfTexts(settings, "m".repeat(100_000));

    await page.keyboard.press("End");

    await verdict.toContain("Still in danger in 100,000 steps");
    await textOf(page.getByRole("list", { name: "Moves" }).locator("[aria-current]")).toContain("100,000");
    expect(await page.locator("*").count()).toBeLessThan(300);
    await look(page, "replay-huge");
  });

  // Playwright cannot set it in Firefox.
  it.skipIf(IS_FIREFOX).each([
    ["no-preference", 7],
    ["reduce", 0],
  ])("shows all seven text effects, under the motion setting %s with %d moving", async (reducedMotion, moving) => {
    const { page } = await replayOfTexts(
      worldWith("<1>shake <2>wave <3>colours <4>both <5>spin <6>pulse <7>flicker"),
      "",
      { reducedMotion },
    );
    const effects = page.locator(".effect");

    await expect.poll(() => effects.count()).toBe(7);
    expect(
      await effects.evaluateAll((all) => all.filter((each) => each.getAnimations({ subtree: true }).length > 0).length),
    ).toBe(moving);
    await look(page, `replay-effects-${reducedMotion}`);
  });

  it("keeps a world's and a script's words as text", async () => {
    const { page } = await replayOfTexts(worldWith(HOSTILE), HOSTILE);

    await page.keyboard.press("End");

    await textOf(page.getByRole("log")).toContain(`${HOSTILE}\n\n${HOSTILE}`);
    expect(await page.locator("img").count()).toBe(0);
  });

  it("keeps the start of a long story, and gives back what it left out", async () => {
    const { page } = await replayOfTexts(worldWith("Once upon a time"), `first\n${"north\n".repeat(150)}`);
    const story = textOf(page.getByRole("log"));

    await page.keyboard.press("End");

    await story.toMatch(/^Once upon a time\s*Show earlier turns\s*north/);
    await button(page, "Show earlier turns").click();
    await story.toMatch(/^Once upon a time\s*first/);
  });

  it("says why an invalid file has none", async () => {
    const { page } = await replayOfTexts(corridor(), "jump");

    await textOf(page.getByRole("main")).toContain('line 1, column 1: "jump" is not a move');
  });
});
