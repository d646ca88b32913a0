import { describe, expect, it } from "vitest";
import { folderOf, movejudge } from "../../support/cli.js";
import { corridor } from "../../support/turtle.js";
import { button, look, open, poll, textOf, topDialog } from "../browser.js";
import { contest } from "./contest.js";

const moves = (page) => page.getByRole("textbox", { name: "Moves" });
const stored = (page) => page.evaluate(() => Object.keys(localStorage).join());

async function typeAndPlay(page, play = "See the level and play") {
  await moves(page).fill("ttt");
  await button(page, play).click();
  await button(page, "Move").click();
  await button(page, "Close").click();
}

async function expectNoWork(page, play = "See the level and play") {
  await poll(() => moves(page).inputValue()).toBe("");
  await button(page, play).click();
  await textOf(topDialog(page).getByRole("status")).toBe("0 steps so far");
  await button(page, "Close").click();
}

/** Zoë signs up, and types and plays some moves. */
async function zoeAtWork({ isRemembered }) {
  const { url, link } = await contest({ feedback: "replay", signUp: { most: 5 } });
  const publicPage = `${url}/#challenge=cup`;
  const page = await open(publicPage);
  await page.getByLabel("Your name").fill("Zoë");
  await page.getByLabel("Remember me").setChecked(isRemembered);
  await button(page, "Sign up").click();
  await button(page, "I have kept it").click();
  const zoe = page.url();
  await typeAndPlay(page);
  return { page, publicPage, zoe, ada: link };
}

describe("work on a shared computer", () => {
  it("is not shown under another link, and goes with its own entrant's signing out", async () => {
    const { page, zoe, ada } = await zoeAtWork({ isRemembered: true });
    await page.goto(ada);
    await textOf(page.getByRole("banner")).toContain("ada");
    await expectNoWork(page);
    await moves(page).fill("m");
    await page.goto(`${zoe}&tab=About`);
    await textOf(page.getByRole("banner")).toContain("Zoë");
    await look(page, "service-sign-out");

    await button(page, "Sign out").click();

    await button(page, "Sign up").waitFor();
    expect(page.url()).not.toContain("token");
    expect(await stored(page)).not.toMatch(/Zoë|entrant/);
    await page.goto(ada);
    await poll(() => moves(page).inputValue()).toBe("m");
  });

  it("goes when a remembered entrant is forgotten", async () => {
    const { page, publicPage, zoe } = await zoeAtWork({ isRemembered: true });
    await page.goto(publicPage);

    await button(page, "Forget me on this device").click();

    await page.goto(zoe);
    await expectNoWork(page);
  });

  it("lasts only as long as the tab for an entrant who is not remembered", async () => {
    const { page } = await zoeAtWork({ isRemembered: false });

    await page.reload();

    await poll(() => moves(page).inputValue()).toBe("ttt");
    expect(await stored(page)).toBe("");
  });

  it("can be removed from a handout", async () => {
    const cwd = folderOf({ "lab/settings.json": corridor(), "lab/challenge.json": '{"feedback": "replay"}' });
    movejudge(["handout", "lab", "--entrant", "ada", "--out", "given"], { cwd });
    const page = await open(`file://${cwd}/given/ada/lab.html`);
    await typeAndPlay(page, "Play");
    await page.evaluate("window.confirm = () => true");

    await button(page, "Remove my work from this browser").click();

    await expectNoWork(page, "Play");
    expect(await stored(page)).toBe("");
  });
});
