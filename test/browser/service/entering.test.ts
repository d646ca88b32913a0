import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { folderOf } from "../../support/cli.js";
import { PATIENTLY } from "../../support/service/serve.js";
import { corridor, LOSS, SLOW_WIN, WIN } from "../../support/turtle.js";
import { button, downloaded, IS_FIREFOX, look, open, textOf } from "../browser.js";
import { contest, enter, inSeconds } from "./contest.js";

const TOKYO = { timezoneId: "Asia/Tokyo", locale: "en-GB" };

describe("an entrant", () => {
  it("goes from link to entry to history to board", async () => {
    const { link, organiserLink } = await contest(
      {
        maxAttempts: 3,
        closesAt: "2099-03-01T12:00:00Z",
        scoring: "efficiency",
        levels: { alley: { par: 2, description: "Mind the **mine**." }, bend: { par: 2, points: 1 }, cove: { par: 2 } },
      },
      {
        ...Object.fromEntries(["alley", "bend", "cove"].map((id) => [`levels/${id}.json`, corridor()])),
        "entries/<b>bo/alley.txt": LOSS,
        "entries/ada/cove.txt": SLOW_WIN,
      },
    );
    const page = await open(link, TOKYO);
    const tiles = page.getByRole("navigation", { name: "Levels" });
    await textOf(page.locator("body")).toMatch(
      /Spring Cup.*Closes Sun, 1 Mar 2099, 21:00.*Closes in\s+\d+d \d+h.*Mind the mine.*Reach the exit.*all on one line.*3 attempts left/s,
    );
    await textOf(tiles).toMatch(/alley\s+100 points\s+Not tried\s+bend\s+1 point\s.*33 of 100 points\s+✓ Solved/s);

    await enter(page, "move jump");
    await textOf(page.getByRole("alert")).toContain("line 1, column 6");
    await look(page, "service-refused");
    await enter(page, LOSS);
    await textOf(page.getByRole("status")).toContain("Mine hit");
    await textOf(tiles).toMatch(/alley\s+0 of 100 points\s+Not solved yet/);
    await page
      .locator("input[type=file]")
      .setInputFiles({ name: "a.txt", mimeType: "text/plain", buffer: Buffer.from(`\ufeff${WIN}`, "utf16le") });
    await page.getByText("a.txt").waitFor();
    await button(page, "Send entry").click();
    await textOf(page.getByRole("main")).toMatch(/1 attempt left.*Attempt 2.*Success.*alley, attempt 2/s);
    await textOf(page.getByRole("banner")).toMatch(/Your rank\s+1 of 2\s+Your points\s+133 of 201/);
    await look(page, "service-entered");

    await button(page, "History").click();
    await textOf(page.getByRole("main")).toMatch(
      /attempt 2.*Success.*mm\s+100 points\s*counts.*attempt 1.*Mine hit.*tm\s+0 points\s+Moves.*uploaded as cove.txt.*33 points\s*counts/s,
    );
    expect(await button(page, "Replay").count()).toBe(0);
    await look(page, "service-history");
    await button(page, "Moves").last().click();
    expect(await page.getByRole("dialog").getByRole("textbox").inputValue()).toBe(SLOW_WIN);
    expect(await downloaded(page, "Download")).toBe(SLOW_WIN);
    await look(page, "service-moves");
    await button(page, "Close").click();
    await button(page, "Board").click();
    await textOf(page.locator("tbody")).toMatch(/^1\s+ada.*you\s+133.*<b>bo/s);
    await look(page, "service-board");
    await button(page, "About").click();
    await textOf(page.getByRole("main")).toMatch(/within par.*best attempt counts.*3 attempts on each.*only one run/s);
    await look(page, "service-rules");

    const organiser = await open(organiserLink);
    expect(await organiser.getByRole("link", { name: "Open the console" }).getAttribute("href")).toBe(
      `console${new URL(organiserLink).hash}`,
    );
    await button(organiser, "<b>bo").click();
    await textOf(organiser.getByRole("dialog")).toMatch(/uploaded as alley.txt.*Mine hit/s);
    await look(organiser, "service-organiser");
    await button(organiser, "Replay").click();
    await textOf(organiser.getByRole("dialog").getByRole("status")).toBe("At the start");
  });

  it("works by keyboard alone, and keeps the focus when the last attempt takes the form away", async () => {
    const page = await open((await contest({ feedback: "replay", maxAttempts: 1 })).link);
    const isFocused = (locator) => locator.evaluate((each) => each === document.activeElement);
    const tabTo = async (locator) => {
      await locator.waitFor();
      for (let presses = 0; presses < 12 && !(await isFocused(locator)); presses++) await page.keyboard.press("Tab");
    };

    await tabTo(page.getByRole("textbox"));
    await page.keyboard.type(WIN);
    await tabTo(button(page, "Send entry"));
    await page.keyboard.press("Enter");
    await textOf(page.getByRole("main")).toContain("You have used this level's 1 attempt.");
    await textOf(page.locator(":focus")).toMatch(/^Attempt 1 was received/);
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await page.getByRole("slider").waitFor();
    await page.keyboard.press("End");

    await textOf(page.getByRole("dialog").getByRole("status")).toContain("Success in 2 steps");
    expect(
      await page
        .getByRole("dialog")
        .getByText(/shortest/i)
        .count(),
    ).toBe(0);
  });

  // In Firefox, Playwright cannot pass on a request's body.
  it.skipIf(IS_FIREFOX)(
    "uses one attempt for the same moves, after a lost answer and a reload too, and is told so",
    async () => {
      const page = await open((await contest({ maxAttempts: 3, feedback: "none" })).link);
      await page.route("**/entries", (route) => route.fetch().then(() => route.abort()), { times: 1 });

      await enter(page, WIN);
      await textOf(page.getByRole("alert")).toContain("no second attempt");
      await page.reload();
      expect(await page.getByRole("textbox").inputValue()).toBe(WIN);
      await enter(page, "jump");
      await textOf(page.getByRole("alert")).toContain("no attempt was used");
      await enter(page, WIN);
      await textOf(page.getByRole("main")).toMatch(/2 attempts left.*already attempt 1.*No further attempt.*hidden/s);
      expect(await page.locator("body").innerText()).not.toMatch(/Your points|Your rank|Solved|Board|Success/);
      await look(page, "service-repeat");

      await enter(page, LOSS);
      await textOf(page.getByRole("status")).toContain("Attempt 2 was received");
      await enter(page, WIN);
      await textOf(page.getByRole("status")).toContain("Attempt 3 was received");
    },
  );

  it.skipIf(IS_FIREFOX)("is not asked to try again when the answer to their last attempt was lost", async () => {
    const page = await open((await contest({ maxAttempts: 1 })).link);
    await page.route("**/entries", (route) => route.fetch().then(() => route.abort()), { times: 1 });

    await enter(page, WIN);

    await textOf(page.getByRole("alert")).toMatch(/^No answer came, but attempt 1 was received/);
  });

  it("may send old moves as a new attempt when another device has sent others since", async () => {
    const { link } = await contest({ count: "last" });
    const laptop = await open(link);
    const phone = await open(link);
    await enter(laptop, WIN);
    await textOf(laptop.getByRole("status")).toContain("Attempt 1");
    await enter(phone, LOSS);
    await textOf(phone.getByRole("status")).toContain("Attempt 2");

    await button(laptop, "Send entry").click();
    await button(laptop, "Send them as a new attempt").click();

    await textOf(laptop.getByRole("status")).toContain("Attempt 3 was received");
  });

  it("is told that a chosen file has changed, and sends its new version", async () => {
    const path = join(folderOf({ "mine.txt": LOSS }), "mine.txt");
    const page = await open((await contest()).link);
    await page.locator("input[type=file]").setInputFiles(path);
    await textOf(page.locator(".chosen")).toContain(LOSS);

    writeFileSync(path, "move move");
    await button(page, "Send entry").click();
    await textOf(page.getByRole("alert")).toContain('"mine.txt" has changed since you chose it. Nothing was sent.');
    await page.locator("input[type=file]").setInputFiles(path);
    await textOf(page.locator(".chosen")).toContain("move move");
    await button(page, "Send entry").click();

    await textOf(page.getByRole("status")).toMatch(/Attempt 1.*Success/s);
  });

  it("sees the win among many runs, and can see every run", async () => {
    const page = await open((await contest()).link);

    await enter(page, [...Array(13).fill(LOSS), WIN].join("\n"));
    await textOf(page.getByRole("status")).toMatch(/Run 10 [^R]*Run 14\s+✓\s*Success/);
    await button(page.getByRole("status"), "Show every run").click();

    await textOf(page.getByRole("status")).toContain("Run 13");
  });

  it("is refused in local time when late, and is then offered no form", async () => {
    const { link, amend } = await contest();
    const page = await open(link, TOKYO);
    await page.getByRole("textbox").fill(WIN);
    await page.route("**/entries", (route) => {
      amend({ closesAt: "2020-03-01T12:00:00Z" });
      return route.continue();
    });

    await button(page, "Send entry").click();

    await textOf(page.getByRole("alert")).toMatch(
      /^Entries closed at Sun, 1 Mar 2020, 21:00:00 \S+\. This one came at [^Z]*$/,
    );
    await expect.poll(() => button(page, "Send entry").count(), PATIENTLY).toBe(0);
    await look(page, "service-closed");
  });

  it("sees the levels open and the form close on time, though their own clock is a day ahead", async () => {
    const { url, link, amend } = await contest({ opensAt: inSeconds(3600) });
    const page = await open(url);
    await page.clock.install({ time: Date.now() + 86_400_000 });
    await page.goto(link);
    await textOf(page.getByRole("banner")).toMatch(/Opens in\s+(59m|58m|1h)/);
    await look(page, "service-waiting");

    amend({ opensAt: inSeconds(2), closesAt: inSeconds(3600) });
    await page.reload();
    await button(page, "Send entry").waitFor();
    amend({ opensAt: undefined, closesAt: inSeconds(3) });
    await page.reload();

    await textOf(page.getByRole("main")).toContain("Entries closed at");
  });

  it("is told when the daily limit ends, and may get moves ready meanwhile", async () => {
    const page = await open((await contest({ maxAttemptsPerDay: 1 })).link);
    await textOf(page.getByRole("main")).toContain("At most 1 attempt in 24 hours");

    await enter(page, LOSS);

    await textOf(page.getByRole("main")).toMatch(/reached the daily limit.*You may enter again at \w+,/);
    expect(await button(page, "Send entry").count()).toBe(0);
    expect(await page.getByRole("textbox").inputValue()).toBe(LOSS);
    await look(page, "service-daily-limit");
  });
});
