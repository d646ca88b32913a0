import { readFileSync } from "node:fs";
import { folderOf, movejudge } from "../support/cli.js";
import { serve } from "../support/service/serve.js";
import { button, textOf, topDialog } from "./browser.js";

export const field = (within, label) => within.getByLabel(label, { exact: true }).filter({ visible: true });
export const tab = (page, name) => button(page.getByRole("navigation", { name: "Sections" }), name).click();
export const fileOf = (name, content) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) });

/** `serve` on these files, and an admin's link to its console. */
export async function startConsole(files = {}) {
  const store = folderOf(files);
  const { url } = await serve(store);
  const tokenFor = (role) => movejudge(["token", "issue", role, "--store", store]).stdout.trim();
  const link = movejudge(["token", "issue", "--admin", "--store", store, "--url", url]).stdout.trim();
  return { store, url, link, tokenFor, textAt: (path) => readFileSync(`${store}/inbox/${path}`, "utf8") };
}

export async function fill(within, values) {
  for (const [label, value] of Object.entries(values)) {
    const control = field(within, label);
    await ((await control.evaluate(({ tagName }) => tagName)) === "SELECT"
      ? control.selectOption(value)
      : control.fill(value));
  }
}

export async function choose(within, label, files, page = within) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(within, label).click()]);
  await chooser.setFiles(files);
}

/** Stores what is under review, and waits until the page shows it. */
export async function confirm(page, action = "Save") {
  await button(topDialog(page), action).click();
  await page.getByRole("dialog").first().waitFor({ state: "detached" });
  await textOf(page.locator(".toast")).toBe("Saved.");
}
