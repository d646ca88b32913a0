import { describe, expect, it } from "vitest";
import { folderOf, movejudge } from "../support/cli.js";
import { envelopeOf, ONE_LEVEL } from "../support/grading.js";
import { corridor, LOSS, WIN } from "../support/turtle.js";
import { HOSTILE, look, open, textOf } from "./browser.js";

function reportOf(...args) {
  const out = folderOf();
  expect(movejudge(["grade", ...args, "--out", out]).status).toBe(0);
  return open(`file://${out}/index.html`);
}

const click = (page, name) => page.getByRole("button", { name }).first().click();

describe("the grading report", () => {
  it("sorts, searches, explains files, charts levels and replays an entry", async () => {
    const page = await reportOf("samples/class", "samples/canvas-submissions.zip");
    const firstRow = textOf(page.locator("tbody tr").first());
    await firstRow.toContain("studentone");
    await look(page, "report-standings");

    await click(page, "Steps");
    await firstRow.toContain("studentfive");
    await page.getByRole("searchbox").fill("TWO");
    await page.getByLabel("Replay maze by studenttwo").click();
    await page.keyboard.press("End");
    await textOf(page.getByRole("dialog").getByRole("status")).toContain("Still inside, in room 1 in 8 steps");
    await look(page, "report-replay");
    await page.keyboard.press("Escape");

    await click(page, "studenttwo");
    await page.getByRole("listitem").filter({ hasText: "9004_beach" }).getByRole("button").click();
    await page.keyboard.press("End");
    await textOf(page.getByRole("status")).toContain("Mine hit in 3 steps");
    await page.keyboard.press("Escape");
    await look(page, "report-entrant");
    await click(page, "Close");

    await click(page, "Levels");
    await textOf(page.getByRole("main")).toMatch(/Won by 3 of 5.*Median 12 steps.*Most ended at \(6, 4\): 3 runs/s);
    await look(page, "report-level");
    await page.getByLabel("Level").selectOption("maze");
    await look(page, "report-maze");
    await click(page, "Files to look at");
    await textOf(page.getByRole("main")).toMatch(/Invalid \(1\).*PDF.*Skipped \(2\).*answers no level.*Late \(3\)/s);
    await look(page, "report-files");
  });

  it("shows unranked entrants, and counts what was penalised as late", async () => {
    const config = { entrants: { bo: { status: "hidden" } }, late: { dueAt: "2027-03-01T00:00:00Z", perDay: 0.1 } };
    const entries = { "entries/ada/a.txt": WIN, "entries/bo/main/1.entry": envelopeOf(WIN, "2027-03-02T00:00:00Z") };

    const page = await reportOf(folderOf({ ...ONE_LEVEL, ...entries, "challenge.json": JSON.stringify(config) }));

    await textOf(page.locator("tbody tr").last()).toMatch(/bo.*hidden.*90.*1 day late/s);
    await textOf(page.locator(".totals")).toMatch(/Late\s+1/);
  });

  it("shows 2,000 entrants a page at a time", async () => {
    const entries = Array.from({ length: 2000 }, (_, index) => [
      `e${index}`,
      "tttt".repeat(index % 9) + "m".repeat(index % 333),
    ]);
    const page = await reportOf(folderOf({ "settings.json": corridor(300), ...Object.fromEntries(entries) }));

    await click(page, "Next");

    await textOf(page.locator(".pager span")).toBe("51–100 of 2,000");
    expect(await page.locator("tbody tr").count()).toBe(50);
    await click(page, "Levels");
    await textOf(page.getByRole("main")).toContain("Each square is 8 tiles across");
    await look(page, "report-large");
  });

  it("keeps names as text", async () => {
    const files = { ...ONE_LEVEL, "challenge.json": JSON.stringify({ title: HOSTILE }), [HOSTILE]: WIN, b: LOSS };
    const page = await reportOf(folderOf(files));

    await textOf(page.getByRole("heading", { level: 1 })).toBe(HOSTILE);
    await textOf(page.getByRole("rowheader").first()).toBe(HOSTILE);
    expect(await page.locator("img").count()).toBe(0);
  });
});
