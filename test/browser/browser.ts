import { readFileSync } from "node:fs";
import axe from "axe-core";
import { afterAll, expect, onTestFinished } from "vitest";
import { launchChromium, launchFirefox } from "../../scripts/browsers.js";

export const IS_FIREFOX = process.env.TEST_BROWSER === "firefox";

const browser = await (IS_FIREFOX ? launchFirefox() : launchChromium());

afterAll(() => browser.close());

export const HOSTILE = "</script><img src=x onerror=alert(1)><!--";

/** Opens a page. The test fails if it logs an error, opens an alert, breaks its policy or asks another host. */
export async function open(url, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
  // The API's refusals are logged as failed loads, and tests ask for those.
  page.on(
    "console",
    (line) => line.type() === "error" && !/Failed to load resource/.test(line.text()) && faults.push(line.text()),
  );
  page.on("request", (request) => new URL(request.url()).origin !== new URL(url).origin && faults.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  return page;
}

export const poll = (read) => expect.poll(read, { timeout: 30_000 });
export const textOf = (locator) => poll(() => locator.innerText());
export const button = (within, name) => within.getByRole("button", { name, exact: typeof name === "string" });
export const topDialog = (page) => page.getByRole("dialog").last();

/** Playwright hears of no download in Firefox, so the file is caught in the page. */
async function caughtInPage(page, name) {
  await page.evaluate(() => {
    window.caught = undefined;
    HTMLAnchorElement.prototype.click = () => {};
    URL.createObjectURL = (blob) => {
      blob.arrayBuffer().then((bytes) => (window.caught = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes)));
      return "";
    };
  });
  await button(page, name).click();
  await poll(() => page.evaluate("window.caught")).toBeDefined();
  return page.evaluate("window.caught");
}

export async function downloaded(page, name) {
  if (IS_FIREFOX) return caughtInPage(page, name);
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await download.path(), "utf8");
}

async function seriousFaultsOf(page) {
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(`${axe.source}; undefined`);
  const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })");
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) =>
      nodes.slice(0, 3).map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
    );
}

const PHONE = { width: 390, height: 720 };

/**
 * Checks that the view fits a phone, and that axe finds no serious fault in the light or, on the phone, in the dark.
 * With SCREENSHOTS set to a folder, it saves the view there in both sizes and themes.
 */
export async function look(page, name) {
  const size = page.viewportSize();
  // For a screenshot in Firefox, Playwright adds a style that the page's policy refuses.
  const folder = !IS_FIREFOX && process.env.SCREENSHOTS;
  const save = (suffix) => folder && page.screenshot({ path: `${folder}/${name}-${suffix}.png`, fullPage: true });
  // Colours that are still fading in fail for a moment.
  const check = () => IS_FIREFOX || expect.poll(() => seriousFaultsOf(page), { timeout: 20_000 }).toEqual([]);
  await check();
  await save("light");
  await page.emulateMedia({ colorScheme: "dark" });
  await save("dark");
  await page.setViewportSize(PHONE);
  await poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(PHONE.width);
  await check();
  await save("phone");
  await page.emulateMedia({ colorScheme: "light" });
  await save("phone-light");
  await page.setViewportSize(size);
}
