import { describe, expect, it } from "vitest";
import { corridor, LOSS, WIN } from "../support/turtle.js";
import { button, look, open, poll, textOf, topDialog } from "./browser.js";
import { choose, confirm, field, fileOf, fill, startConsole, tab } from "./console.js";

const CUP = {
  "inbox/cup/settings.json": corridor(),
  "inbox/cup/challenge.json": '{"title": "Cup", "maxAttempts": 3}',
};
const TURNED = corridor().replace("East", "West");
const UNCONFIRMED = "may or may not be stored";
const review = (page) => button(page, "Review changes").last().click();
const isWrite = (request) => "idempotency-key" in request.headers();

async function start(place) {
  const service = await startConsole(CUP);
  const headers = { authorization: `Bearer ${service.tokenFor("--admin")}` };
  const call = async (path, options = {}) => {
    const answer = await fetch(`${service.url}/v1/challenges/cup/${path}`, {
      ...options,
      headers: { ...headers, ...options.headers },
    });
    expect(answer.ok).toBe(true);
    return answer.json();
  };
  return {
    ...service,
    call,
    page: await open(`${service.link}&challenge=cup&tab=${place}`),
    enter: (entrant, body = WIN) => call(`levels/main/entries?entrant=${entrant}`, { method: "POST", body }),
    put: (path, body) => call(`files/${path}`, { method: "PUT", body, headers: { "if-match": "*" } }),
    actions: async () => (await call("log")).lines.map(({ action }) => action).filter((action) => action !== "enter"),
  };
}

/** Lets `handle` deal with the page's next write. */
async function onNextWrite(page, handle) {
  let isMet = false;
  await page.route("**/v1/**", (route) => {
    if (isMet || !isWrite(route.request())) return route.fallback();
    isMet = true;
    return handle(route);
  });
}

/** Clicks, lets the write through and loses its answer. */
async function loseAnswer(page, control) {
  await onNextWrite(page, (route) => route.fetch().then(() => route.abort()));
  await control.click();
  await page.getByText(UNCONFIRMED).filter({ visible: true }).waitFor();
}

async function proposeLevel(page) {
  await button(page, "Edit main").click();
  await choose(page, "Choose a file…", fileOf("a.json", TURNED));
  await review(page);
}

describe("a write in the console", { timeout: 300_000 }, () => {
  it("names everybody who loses points, and can be saved while entries keep arriving", async () => {
    const { page, enter, textAt } = await start("levels");
    await enter("ada");
    await proposeLevel(page);
    await textOf(topDialog(page)).toMatch(/keeps its used attempts: 1 attempt by 1 entrant.*ada\s+100 → 0/s);

    await enter("bo");
    await button(page, "Replace the level").click();
    await textOf(topDialog(page)).toMatch(/Not saved yet.*Would lose points: bo\n/s);
    expect(textAt("cup/settings.json")).toBe(corridor());
    await look(page, "writes-recheck");

    await onNextWrite(page, (route) => enter("cy").then(() => route.continue()));
    await button(page, "Replace the level").click();
    await textOf(topDialog(page)).toMatch(/^Saved.*Lost points: cy$/s);
    expect(textAt("cup/settings.json")).toBe(TURNED);
    await look(page, "writes-late");
    await button(page, "Close").click();
    await tab(page, "Log");
    await textOf(page.getByRole("main")).toContain("Lost points: ada, bo and cy");
  });

  it("is done once when its answer is lost", async () => {
    const { page, link, textAt, actions, call, enter } = await start("levels");
    await proposeLevel(page);
    await loseAnswer(page, button(page, "Replace the level"));
    expect(textAt("cup/settings.json")).toBe(TURNED);
    await confirm(page, "Replace the level");

    await tab(page, "Rules");
    await fill(page, { Title: "New" });
    await review(page);
    await loseAnswer(page, button(topDialog(page), "Save"));
    await button(page, "Back").click();
    await review(page);
    await textOf(topDialog(page)).toContain("This is stored already.");
    await confirm(page, "Done");

    await tab(page, "Announcements");
    await fill(page, { "New announcement": "Hello" });
    await loseAnswer(page, button(page, "Post"));
    // A second try at the same second would look the same by chance.
    await page.waitForTimeout(1100);
    await button(page, "Post").click();
    await textOf(page.locator(".toast")).toBe("Posted.");
    expect(JSON.parse(textAt("cup/challenge.json")).announcements).toHaveLength(1);

    await enter("ada");
    await tab(page, "Activity");
    await button(page, "Rescore").click();
    await loseAnswer(page, button(page, "Yes, rescore"));
    await button(page, "Rescore").click();
    await button(page, "Yes, rescore").click();
    await textOf(page.locator(".toast")).toContain("scored again");

    await tab(page, "Entrants");
    await fill(page, { Names: "zed" });
    await loseAnswer(page, button(page, "Issue 1 link"));
    await button(page, "Issue 1 link").click();
    const issued = await field(page, "The link of zed").inputValue();
    await textOf((await open(issued)).locator("body")).toContain("Hello");
    expect((await call("tokens")).tokens).toHaveLength(1);
    expect(await actions()).toEqual(["issue-tokens", "rescore", "change-files", "change-files", "change-files"]);

    const home = await open(link);
    await fill(home, { Title: "Fresh" });
    await button(home, "The generator").click();
    await fill(home, { Levels: "1" });
    await loseAnswer(home, button(home, "Create"));
    expect(await field(home, "Entrants see").isDisabled()).toBe(true);
    await button(home, "Try again").click();
    await button(home, "Edit level1").waitFor();
  });

  it("shows how it differs from somebody else's, which the log keeps", async () => {
    const { page, put } = await start("rules");
    const long = "Read this first. ".repeat(30);
    await fill(page, { Description: `${long}Due on Monday.`, "Partial credit, in %": "10" });
    await put("challenge.json", JSON.stringify({ description: `${long}Due on Friday.` }));
    await review(page);
    await textOf(topDialog(page)).toMatch(/Somebody else has changed “Description”.*not set → 10%/s);
    expect(await topDialog(page).locator("del, ins").allInnerTexts()).toEqual(["Friday", "Monday"]);
    await textOf(topDialog(page)).toContain("first. Read […] Read this");
    await look(page, "writes-clash");
    await confirm(page, "Replace theirs with mine");
    await tab(page, "Log");
    await page.getByText("Both texts, whole").first().click();
    await textOf(page.getByRole("main")).toContain(`${long}Due on Friday.`);
    await textOf(page.getByRole("main")).toContain("not set → 10%");
    await look(page, "writes-log");

    await tab(page, "Files");
    await button(page, "challenge.json").click();
    await fill(page, { "The file's text": '{"title": "Mine"}' });
    await put("challenge.json", '{"title": "Theirs"}');
    await review(page);
    await poll(() => topDialog(page).locator("del, ins").allInnerTexts()).toEqual(["Theirs", "Mine"]);
    await button(page, "Back").click();
    await textOf(topDialog(page)).toContain("The stored file has changed");
    await look(page, "writes-editor");
    await review(page);
    await button(page, "Keep theirs").click();
    await poll(() => field(page, "The file's text").inputValue()).toBe('{"title": "Theirs"}');
  });

  it("brings its own par when it replaces somebody else's level", async () => {
    const { page, put, textAt } = await start("log");
    await put("challenge.json", '{"levels": {"main": {"par": 4}}}');
    await tab(page, "Levels");
    await textOf(page.getByRole("main")).toContain("par 4");
    await proposeLevel(page);
    await textOf(topDialog(page)).toContain("Nobody's points would change");
    await put("settings.json", corridor(9));
    await put("challenge.json", '{"levels": {"main": {"par": 9}}}');
    await button(page, "Replace the level").click();
    await textOf(topDialog(page)).toMatch(/changed “settings.json”.*Par 9 → 4/s);
    await confirm(page, "Replace theirs with mine");

    expect([textAt("cup/settings.json"), JSON.parse(textAt("cup/challenge.json")).levels.main.par]).toEqual([
      TURNED,
      4,
    ]);
  });

  it("previews the ranks that a ban moves, and its bar leaves the focused field in view", async () => {
    const { page, enter } = await start("activity");
    await enter("ada");
    await enter("bo", LOSS);
    await button(page, "ada").click();
    await fill(page, { Status: "disqualified" });
    await review(page);
    await textOf(topDialog(page)).toMatch(/ada\s+same\s+1 → –\s+bo\s+same\s+2 → 1/);
    await look(page, "writes-ban");
    await confirm(page);

    await tab(page, "Rules");
    const code = field(page, "Decimal places");
    await code.focus();
    await code.evaluate((input) => input.scrollIntoView({ block: "end" }));
    await page.keyboard.type("2");
    const gap = async () => {
      const { y, height } = await page.locator(":focus").boundingBox();
      return (await page.locator(".save-bar").boundingBox()).y - y - height;
    };
    for (let tabs = 0; tabs < 4; tabs++) {
      await poll(gap).toBeGreaterThan(0);
      await page.keyboard.press("Tab");
    }
  });
});
