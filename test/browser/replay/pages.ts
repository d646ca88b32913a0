import { join } from "node:path";
import { expect } from "vitest";
import { folderOf, movejudge } from "../../support/cli.js";
import { open, poll, textOf } from "../browser.js";

/** `flags` go to `run`, and any other option to the browser. */
export async function replayOf(settings, moves, { flags = [], fragment = "", ...options } = {}) {
  const file = join(folderOf(), "replay.html");
  const { stdout } = movejudge(["run", settings, ...[moves].flat(), "--json", "--replay", file, ...flags]);
  const page = await open(`file://${file}${fragment}`, options);
  await page.getByRole("main").waitFor();
  const runs = Array.isArray(moves) ? undefined : JSON.parse(stdout).runs;
  return { page, runs, verdict: textOf(page.getByRole("status")) };
}

export function replayOfTexts(settings, moves, options) {
  const folder = folderOf({ settings, moves });
  return replayOf(join(folder, "settings"), join(folder, "moves"), options);
}

/** Entities are written as "type x y id". */
export const dungeonOf = (width, height, entities, goal = "exit") =>
  JSON.stringify({
    width,
    height,
    "goal-condition": { goal },
    entities: entities.map((entity) => {
      const [type, x, y, id] = entity.split(" ");
      return { type, x: Number(x), y: Number(y), id };
    }),
  });

/** Checks on a small laptop and on a phone, held both ways, that the verdict, the picture, the events and the controls need no scrolling. */
export async function expectOneScreen(page) {
  const size = page.viewportSize();
  const hiddenOf = (parts) =>
    parts.flatMap((part) => {
      const { top, bottom, left, right, height } = part.getBoundingClientRect();
      const frame = part.closest("dialog")?.getBoundingClientRect() ?? new DOMRect(0, 0, innerWidth, innerHeight);
      const isInside = top >= frame.top && bottom <= frame.bottom && left >= frame.left && right <= frame.right;
      return isInside && height >= (part.matches("canvas") ? 60 : 20) ? [] : part.outerHTML.slice(0, 80);
    });
  const parts = page
    .locator(".stage")
    .locator(".verdict, .board > canvas, .drawing, .room, .room-map, [role=log], input, select, button");
  for (const [width, height] of [
    [1366, 650],
    [390, 720],
    [740, 360],
  ]) {
    await page.setViewportSize({ width, height });
    await poll(() => parts.evaluateAll(hiddenOf)).toEqual([]);
  }
  expect(await parts.count()).toBeGreaterThan(9);
  await page.setViewportSize(size);
}

/** Where the board has exactly one of the theme's colours: how many pixels, and their middle. */
export const patchOf = (page, colour) =>
  page.locator(".board > canvas").evaluate((canvas, colour) => {
    const hex = getComputedStyle(canvas).getPropertyValue(`--${colour}`).trim();
    const wanted = [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));
    const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    let pixels = 0;
    let sum = 0;
    for (let at = 0; at < data.length; at += 4) {
      if (!wanted.every((part, index) => data[at + index] === part)) continue;
      pixels++;
      sum += (at / 4) % width;
    }
    return { pixels, x: sum / pixels };
  }, colour);
