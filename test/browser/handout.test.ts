import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { filesIn, folderOf, movejudge, writeFiles } from "../support/cli.js";
import { drawOf, recipeOf } from "../support/games/recipes.js";
import { pluginPath, sampleOf } from "../support/samples.js";
import { button, HOSTILE, look, open, poll, textOf, topDialog } from "./browser.js";

const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };
const FIELD = JSON.stringify({
  Size: 4,
  MineCount: 2,
  Mines: [1, 2].map((at) => ({ XCoordinate: at, YCoordinate: at })),
});
const ROUTE = ["Up", "Up", "Up", "Right", "Right", "Right"];

/** Hands out a challenge to the entrant 412. `pointsFor` grades a download, by level. */
function labOf(levels, config, plugin = []) {
  const files = Object.entries(levels).map(([id, settings]) => [`lab/levels/${id}.json`, settings]);
  const cwd = folderOf({ "lab/challenge.json": JSON.stringify(config), ...Object.fromEntries(files) });
  const run = (line) => movejudge([...line.split(" "), ...plugin], { cwd });
  expect(run("handout lab --entrant 412 --out given").stderr).toBe("");
  const pointsFor = (download) => {
    writeFiles(join(cwd, "download"), download);
    run("grade lab download --out out");
    const [row] = JSON.parse(filesIn(join(cwd, "out"))["standings.json"]).rows;
    return Object.fromEntries(Object.entries(row.levels).map(([id, { points }]) => [id, points]));
  };
  return { url: `file://${cwd}/given/412/lab.html`, pointsFor };
}

async function saved(page, press) {
  const [download] = await Promise.all([page.waitForEvent("download"), press()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

it("is played by keyboard across a reload, and its file is graded as Canvas renames it", async () => {
  const { url, pointsFor } = labOf(
    { field: FIELD, own: recipeOf(), vault: sampleOf("dungeon").settings },
    {
      title: "Lab 3",
      description: `Find a way through **each** level. ${HOSTILE}`,
      feedback: "replay",
      timeZone: "America/New_York",
      late: { dueAt: "2031-03-01T17:00", perDay: 0.1 },
      extensions: { 412: "2031-03-04T17:00" },
    },
  );
  const page = await open(url, { locale: "en-US", timezoneId: "Europe/Berlin" });
  await textOf(page.getByRole("main")).toMatch(
    /Due Tue, Mar 4, 2031, 5:00\sPM EST \(Tue, Mar 4, 2031, 11:00\sPM GMT\+1/,
  );
  await look(page, "handout");

  const play = async (moves) => {
    await button(page, "Undo").waitFor();
    for (const move of moves) await page.keyboard.press(`Arrow${move}`);
  };
  await button(page, "Play").press("Enter");
  await play(ROUTE.slice(0, 4));
  await page.reload();
  await play(ROUTE.slice(4));
  const field = await saved(page, () => button(topDialog(page), "Save field.txt").press("Enter"));
  await textOf(page.getByRole("status")).toContain("Reached The End at (3, 3)");

  await button(page, /^own/).press("Enter");
  await page.getByLabel("Moves").fill("jump");
  await textOf(page.getByRole("status")).toContain("jump");
  await page.getByLabel("Moves").fill(drawOf("412", "own").solution);
  await page.reload();
  await look(page, "handout-typed");
  const own = await saved(page, () => button(page, "Save own.txt").press("Enter"));

  expect(
    pointsFor({
      [`lovelaceada_412_9001_${field.name.replace(".", "-1.")}`]: field.bytes,
      [`lovelaceada_412_9002_${own.name.replace(".", " (1).")}`]: own.bytes,
    }),
  ).toEqual({ field: 100, own: 100 });
});

it("is played by touch on a phone, a plug-in too, and its files are graded as Moodle names them", async () => {
  const jugs = sampleOf("jugs");
  const { url, pointsFor } = labOf({ field: FIELD, jugs: jugs.settings }, { feedback: "replay" }, [
    "--plugin",
    join(process.cwd(), pluginPath("jugs")),
  ]);
  const page = await open(url, PHONE);
  const files = {};
  const play = async (id, moves) => {
    await button(page, new RegExp(`^${id}`)).tap();
    await button(page, "Play").tap();
    for (const move of moves) await button(topDialog(page), move).tap();
    await look(page, `handout-${id}`);
    const { name, bytes } = await saved(page, () => button(topDialog(page), `Save ${id}.txt`).tap());
    files[`Ada Lovelace_412_assignsubmission_file/${name}`] = bytes;
  };

  await play("field", ROUTE);
  await play("jugs", jugs.win.toString().trim().split("\n"));

  expect(pointsFor(files)).toEqual({ field: 100, jugs: 100 });
});

it("takes written moves for a hidden level", async () => {
  const { url, pointsFor } = labOf({ field: FIELD }, {});
  const page = await open(url, PHONE);

  await page.getByLabel("Moves").fill("uuurrr uuuu");
  await look(page, "handout-hidden");
  const { name, bytes } = await saved(page, () => button(page, "Save field.txt").tap());

  expect(await button(page, "Play").count()).toBe(0);
  expect(pointsFor({ [`412/${name}`]: bytes })).toEqual({ field: 100 });
});

it("shows the task as text where scripts do not run", async () => {
  const { url } = labOf({ field: FIELD }, { description: `</noscript>${HOSTILE}` });
  const page = await open(url, { javaScriptEnabled: false });

  await poll(() => page.locator("pre").textContent()).toContain(
    `</noscript>${HOSTILE}\n\nLevel field. Hand in field.txt.`,
  );
});
