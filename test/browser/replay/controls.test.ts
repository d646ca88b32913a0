import { describe, expect, it } from "vitest";
import { samplePath } from "../../support/samples.js";
import { corridor } from "../../support/turtle.js";
import { button, poll, textOf } from "../browser.js";
import { replayOf, replayOfTexts } from "./pages.js";

const [SETTINGS, FOUR_RUNS, HASTY] = ["settings", "win", "loss"].map((part) => samplePath("turtle", part));

describe("a replay's keys", () => {
  it("play after a run is clicked, at the speed that was chosen", async () => {
    const { page, verdict } = await replayOf(SETTINGS, FOUR_RUNS);

    await page.getByLabel("Moves a second").selectOption("100");
    await page.getByRole("button", { name: "Fell off the edge" }).click();
    await page.keyboard.press("Space");

    await verdict.toContain("Fell off the edge");
    expect(await page.getByLabel("Moves a second").inputValue()).toBe("100");
  });

  it.each([
    ["Moves file", "2"],
    ["Moves a second", "15"],
  ])("step after a choice of %s", async (name, value) => {
    const { page, verdict } = await replayOf(SETTINGS, [HASTY, FOUR_RUNS]);
    await page.getByLabel(name).focus();
    await page.getByLabel(name).selectOption(value);

    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("ArrowRight");

    await verdict.toBe("After 2 moves");
    expect(await page.getByLabel(name).inputValue()).toBe(value);
  });

  it("go to a move by its number, and leave the number's field alone", async () => {
    const { page, verdict } = await replayOfTexts(corridor(2000), "m".repeat(1500));
    const goTo = async (...keys) => {
      await page.getByLabel("Go to move").click();
      for (const key of [...keys, "Enter"]) await page.keyboard.press(key);
    };

    await goTo("2", "3", "4", "Home", "1");
    await verdict.toBe("After 1,234 moves");
    await goTo("x");
    await page.keyboard.press("ArrowLeft");
    await verdict.toBe("After 1,233 moves");
    await goTo(..."9999");
    await verdict.toContain("in 1,500 steps");
  });
});

it("the slider keeps its size and place from the first move to the last", async () => {
  const viewport = { width: 390, height: 720 };
  const { page, verdict } = await replayOfTexts(corridor(2000), `${"m".repeat(1500)}tmm`, { viewport });
  const slider = page.getByRole("slider");
  await poll(() => page.locator(".replay").getAttribute("style")).toContain("--taken");
  const before = await slider.boundingBox();

  await slider.fill("1503");

  await verdict.toContain("in 1,503 steps");
  expect(await slider.boundingBox()).toEqual(before);
});

describe("a link to a moment", () => {
  it("opens its file, run and move, and keeps what else the address holds", async () => {
    const { page, verdict } = await replayOf(SETTINGS, [HASTY, FOUR_RUNS], { fragment: "#tab=a+b&file=2&moment=2.1" });
    await verdict.toBe("After 1 move");
    await textOf(page.getByRole("list", { name: "Runs" }).locator("[aria-current]")).toContain("Mine hit");
    await page.evaluate(() => {
      navigator.clipboard.writeText = async (text) => Object.assign(window, { copied: text });
    });

    await page.keyboard.press("ArrowRight");
    await button(page, "Copy link").click();

    await button(page, "Copied").waitFor();
    expect(await page.evaluate("copied")).toMatch(/replay\.html#tab=a\+b&file=2&moment=2\.2$/);
    await page.getByLabel("Moves file").selectOption("1");
    await verdict.toBe("At the start");
    expect(new URL(page.url()).hash).toBe("#tab=a+b&file=1");
  });

  it("is followed in a page that is open, and put up with when it is wrong", async () => {
    const { page, verdict } = await replayOf(SETTINGS, [HASTY, FOUR_RUNS], { fragment: "#file=9&moment=x" });
    await verdict.toBe("At the start");

    await page.evaluate("location.hash = 'file=2&moment=5'");
    await verdict.toBe("After 5 moves");
    await page.evaluate("location.hash = 'file=2&moment=99.999'");
    await verdict.toContain("Still in danger");
    await page.keyboard.press("Home");
    await verdict.toBe("At the start");
  });
});
