import { describe, expect, it } from "vitest";
import { GAME_IDS } from "../../../lib/games/index.js";
import { TWO_LEVELS } from "../../support/grading.js";
import { corridor, WIN } from "../../support/turtle.js";
import { button, look, open, textOf } from "../browser.js";
import { contest, enter } from "./contest.js";

describe("the service's page", () => {
  it("lets anyone try the samples, under a strict policy, and explains a dead link", async () => {
    const { url, link } = await contest();
    const page = await open(url);

    for (const game of GAME_IDS) {
      await button(page, game).click();
      await button(page, "Score").click();
      await textOf(page.getByRole("status")).toContain("✓");
    }
    await look(page, "service-try");
    await button(page, "Replay").click();
    await textOf(page.getByRole("log")).toContain("The great lamp is out");
    await page.goto(`${url}/#token=dead`);
    await textOf(page.getByRole("alert")).toContain("Ask the organiser for a new one");
    await look(page, "service-dead-link");
    await page.goto(`${url}/#challenge=cup`);
    await textOf(page.getByRole("banner")).toContain("needs your own link");
    await page.getByRole("textbox").fill(` ${link}&tab=History `);
    await button(page, "Open").click();

    await textOf(page.getByRole("main")).toContain("No entries yet");
    expect((await fetch(url)).headers.get("content-security-policy")).toMatch(
      /^default-src 'none'; script-src 'sha256-[^ ]+';/,
    );
  });

  it("drops a slow answer once another sample is chosen", async () => {
    const page = await open((await contest()).url);
    const held = new Promise((resolve) => page.route("**/evaluate", resolve, { times: 1 }));
    await page.getByRole("textbox", { name: "Moves" }).fill("jump");
    await button(page, "Score").click();
    const slow = await held;
    await page.evaluate("window.confirm = () => true");

    await button(page, GAME_IDS[1]).click();
    await button(page, "Score").click();
    await textOf(page.getByRole("status")).toContain("✓");
    await Promise.all([page.waitForEvent("requestfinished"), slow.continue()]);
    await button(page, "Replay").click();

    await textOf(page.getByRole("dialog")).toContain(`A replay of ${GAME_IDS[1]}`);
    expect(await page.locator(".feedback").innerText()).toContain("✓");
  });

  it("does not blame the link for a failed request, and tries again by itself", async () => {
    const { url, link } = await contest();
    const page = await open(url);
    await page.route("**/v1/**", (route) => route.abort());

    await page.goto(link);
    await textOf(page.getByRole("banner")).toContain("Waiting for the service");
    await page.unroute("**/v1/**");

    await textOf(page.getByRole("banner")).toContain("Spring Cup");
  });

  it("gives up on a send that hangs", async () => {
    const { url, link } = await contest();
    const page = await open(url);
    await page.clock.install();
    await page.goto(link);
    const hung = new Promise((resolve) => page.route("**/entries", resolve, { times: 1 }));
    await enter(page, WIN);
    await hung;

    await page.clock.fastForward(40_000);
    await textOf(page.locator(".answer")).toContain("did not answer in time");
    await button(page, "Send entry").click();

    await textOf(page.getByRole("status")).toContain("Attempt 1 was received");
  });

  it("keeps the challenge, the tab, the level and typed moves over a reload, and goes back", async () => {
    const { link, organiserLink } = await contest({}, { ...TWO_LEVELS, "../other/settings.json": corridor() });
    const page = await open(link);
    const organiser = await open(organiserLink);
    await page.getByRole("button", { name: /^level2/ }).click();
    await page.getByRole("heading", { name: "level2" }).waitFor();
    await page.getByRole("textbox").fill("move tu");
    await button(page, "Board").click();
    await organiser.getByRole("combobox").selectOption("other");

    await Promise.all([page.reload(), organiser.reload()]);

    await textOf(organiser.getByRole("heading", { level: 1 })).toBe("other");
    await textOf(page.getByRole("main")).toContain("Nobody is on the board yet");
    await page.goBack();
    await page.getByRole("heading", { name: "level2" }).waitFor();
    expect(await page.getByRole("textbox").inputValue()).toBe("move tu");
  });
});
