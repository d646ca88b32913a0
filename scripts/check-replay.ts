// Opens a replay page in Chromium, goes to its end, and prints the verdict.
import { pathToFileURL } from "node:url";
import { launchChromium } from "./browsers.js";

const browser = await launchChromium();
const page = await browser.newPage();
await page.goto(pathToFileURL(process.argv[2] ?? "").href);
await page.locator(".verdict").click();
await page.keyboard.press("End");
console.log(await page.locator(".verdict", { hasText: "step" }).innerText());
await browser.close();
