// The class report at 20,000 entrants.
import { statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launchChromium } from "../scripts/browsers.js";
import { CLI, clearAway, compare } from "./support/processes.js";
import { memoryRow, type Row } from "./support/rows.js";
import { workloadsAt } from "./support/workloads.js";

/** Each action takes the CPU time of the page's thread until it shows what was asked for. */
async function measurePage(location: string): Promise<Row[]> {
  const browser = await launchChromium();
  const rows: Row[] = [];
  try {
    const page = await browser.newPage();
    const session = await page.context().newCDPSession(page);
    await session.send("Performance.enable", { timeDomain: "threadTicks" });
    const busyMs = async () =>
      1000 *
      ((await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration")?.value ??
        Number.NaN);
    page.setDefaultTimeout(120_000);
    const time = async (name: string, atMost: number, act: () => Promise<unknown>, shown: string) => {
      const started = await busyMs();
      await act();
      await page.locator(shown).first().waitFor();
      rows.push({ name, measured: "CPU ms", figure: (await busyMs()) - started, target: { atMost } });
    };
    const press = (selector: string) => () => page.locator(selector).dispatchEvent("click");
    await time("the page, to open", 3000, () => page.goto(pathToFileURL(location).href), "tbody tr");
    await time("to turn a page", 300, press(".pager button:last-child"), '.pager :text("51–100")');
    const search = () => page.locator("[type=search]").fill("entrant1999");
    await time("to search", 500, search, 'tbody tr:first-child:has-text("entrant1999")');
    await time("to draw a level's 100,000 runs", 5000, press('.tabs :text("Levels")'), ".tile-map");
  } finally {
    await browser.close();
  }
  return rows;
}

export async function measureReport(scratch: string): Promise<Row[]> {
  const out = join(scratch, "out");
  const command = [CLI, "grade", join(workloadsAt(scratch, 10), "class"), "--out", out];
  const { grade } = compare({ grade: command }, { rounds: 1, before: () => clearAway(out) });
  const page = join(out, "index.html");
  return [
    memoryRow("`grade` on `class` × 10, memory", grade.mib, 335),
    { name: "its `index.html`", measured: "MB", figure: statSync(page).size / 1e6, target: { atMost: 25 } },
    ...(await measurePage(page)),
  ];
}
