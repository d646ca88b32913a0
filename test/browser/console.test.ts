import { existsSync } from "node:fs";
import { zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { corridor, WIN } from "../support/turtle.js";
import { button, downloaded, look, open, textOf, topDialog } from "./browser.js";
import { choose, confirm, field, fileOf, fill, startConsole, tab } from "./console.js";

const SLOW = { timeout: 300_000 };
const RULES = '{\n  // Agreed with the dean.\n  "Title": "Cup",\n  "answers": ["*.txt"],\n  "MaxAttempts": 3,\n}\n';
const CUP = { "inbox/cup/settings.json": corridor(), "inbox/cup/challenge.json": RULES };
const review = (page) => button(page, "Review changes").last().click();

describe("the console", SLOW, () => {
  it("loses neither organiser's change, nor anything that its form does not know", async () => {
    const { link, textAt } = await startConsole(CUP);
    const one = await open(`${link}&challenge=cup&tab=rules`);
    const two = await open(`${link}&challenge=cup&tab=rules`);
    await fill(one, { Title: "One's cup", "Attempts on each level": "5" });
    await fill(two, { Title: "Two's cup", "Decimal places": "2" });
    await review(two);
    await textOf(topDialog(two)).toContain("Nobody's points would change");
    await review(one);
    await confirm(one);

    await button(topDialog(two), "Save").click();
    await textOf(topDialog(two)).toMatch(/yours is not stored yet.*changed “Title”.*One's cup → Two's cup/s);
    expect(textAt("cup/challenge.json")).toContain("One's cup");
    await look(two, "console-clash");
    await confirm(two, "Replace theirs with mine");

    expect(textAt("cup/challenge.json")).toBe(RULES.replace("Cup", "Two's cup").replace("3,", '5,\n  "decimals": 2,'));
  });

  it("finds the pars that a scoring needs, and adds and deletes levels under it", async () => {
    const { link, textAt, store } = await startConsole(CUP);
    const page = await open(`${link}&challenge=cup&tab=rules`);
    await fill(page, { "A win earns": "efficiency" });
    await review(page);
    await textOf(topDialog(page)).toMatch(/Par of main\s+not set → 2/);
    await confirm(page);

    await tab(page, "Levels");
    await button(page, "Add a level").click();
    await choose(page, "Choose a file…", fileOf("a.json", "{"));
    await textOf(topDialog(page)).toContain("This is not a valid level.");
    await page.getByLabel("A different level for each entrant").check();
    await button(page, "Generate").click();
    await textOf(topDialog(page)).toContain("one example of what the recipe draws");
    await review(page);
    await confirm(page, "Add the level");
    expect(JSON.parse(textAt("cup/levels/level2.json")).generate).toMatchObject({ game: "turtle", difficulty: 3 });
    await button(page, "Edit main").click();
    await button(page, "Delete…").click();
    await confirm(page, "Delete the level");

    expect([existsSync(`${store}/inbox/cup/settings.json`), textAt("cup/challenge.json").includes("main")]).toEqual([
      false,
      false,
    ]);
  });

  it("makes challenges from a sample, a folder and a zip", async () => {
    const { link, textAt, store } = await startConsole();
    const page = await open(link);
    const create = async (title) => {
      await fill(page, { Title: title });
      await button(page, "Create").click();
    };
    const startFrom = async (label, files) => {
      await page.getByRole("link", { name: "All challenges" }).click();
      await button(page, "A folder or zip").click();
      await choose(page, label, files);
      await textOf(page.getByRole("main")).toContain("files chosen");
    };
    await create("Lab 3");
    await textOf(page.getByRole("main")).toMatch(/beach\s+turtle · 100 points · par 12/);

    await startFrom("Choose a folder…", "samples/adventure");
    await create("Quest");
    await textOf(page.getByRole("main")).toMatch(/main\s+adventure/);
    await look(page, "console-world");

    const wandering = "ttttmm".repeat(10);
    const entries = Object.fromEntries(
      Array.from({ length: 205 }, (_, index) => [`entries/e${index}/1.txt`, index < 2 ? wandering : "m".repeat(20)]),
    );
    const zipOf = (files) =>
      fileOf(
        "cup.zip",
        zipSync({
          cup: Object.fromEntries(
            Object.entries(files).map(([path, text]) => [path, new Uint8Array(Buffer.from(text))]),
          ),
        }),
      );
    await startFrom("Choose a zip…", zipOf({ "settings.json": "{", ...entries }));
    await create("Zipped");
    await textOf(page.getByRole("alert")).toContain("would make the challenge invalid");
    expect(existsSync(`${store}/inbox/zipped`)).toBe(false);
    await look(page, "console-refused");
    await choose(page, "Choose a zip…", zipOf({ "settings.json": corridor(20), ...entries }));
    await textOf(page.getByRole("main")).toContain("206 files chosen");
    await create("Zipped");
    await tab(page, "Copies");
    await textOf(page.getByRole("main")).toMatch(/2 entrants on main\s+e0.*e1/s);
    await look(page, "console-copies");
    expect(await downloaded(page, "Download as CSV")).toContain("1,main,e0,entries/e0/1.txt");
    expect(textAt("zipped/entries/e204/1.txt")).toBe("m".repeat(20));

    await tab(page, "Entrants");
    // The list fills by itself as the entries are scored.
    await page.getByText("1–25 of 205").waitFor({ timeout: 150_000 });
    await button(page, "Next").click();
    await field(page, "Search entrants").fill("E1");
    await textOf(page.getByRole("main")).toContain("1–25 of 111");
  });

  it("mends a challenge that is invalid, and lets an organiser's token only read", async () => {
    const files = { ...CUP, "inbox/cup/challenge.json": "{oops", "inbox/cup/entries/ada/a.txt": WIN };
    const { link, url, tokenFor } = await startConsole(files);
    const page = await open(`${link}&challenge=cup&tab=files`);
    await textOf(page.getByRole("main")).toContain("mistakes that keep entries out");
    await button(page, "challenge.json").click();
    await fill(page, { "The file's text": '{"title": "Mended"}' });
    await look(page, "console-file");
    await review(page);
    await confirm(page);
    await textOf(page.getByRole("heading", { level: 1 })).toBe("Mended");

    const reader = await open(`${url}/console#token=${tokenFor("--organiser")}`);
    await textOf(reader.getByRole("main")).toContain("This token can only read.");
    await reader.getByRole("link", { name: "cup" }).click();
    await textOf(reader.getByRole("main")).toMatch(/ada.*100 points/s);
    // `serve` scores too soon and too surely to show either state.
    await reader.route("**/activity?state=*", async (route) => {
      const state = new URL(route.request().url()).searchParams.get("state");
      const entries = [{ path: "entries/bo/a.txt", state, isUploaded: true, message: "It ran out of memory." }];
      await route.fulfill({ json: { ...(await (await route.fetch()).json()), entries, total: 1 } });
    });
    await button(reader, "Pending").click();
    await textOf(reader.locator(".entries")).toContain("Being scored…");
    await button(reader, "Failed").click();
    await textOf(reader.locator(".entries")).toContain("Not scored: entries/bo/a.txt It ran out of memory.");
    await tab(reader, "Rules");
    expect([await field(reader, "Title").isDisabled(), await button(reader, "Rescore").count()]).toEqual([true, 0]);
  });
});
