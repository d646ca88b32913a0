import { expect, it } from "vitest";
import { folderOf } from "../support/cli.js";
import { corridor } from "../support/turtle.js";
import { button, look, open, poll, textOf } from "./browser.js";
import { choose, field, fill, startConsole } from "./console.js";

it("asks what entrants see of a new challenge, and says which levels are hidden", async () => {
  const { link, textAt } = await startConsole();
  const page = await open(link);
  const main = page.getByRole("main");
  const create = async (id, values) => {
    await fill(page, { Title: id, ...values });
    await button(page, "Create").click();
    await button(page, "Add a level").waitFor();
    const { feedback } = JSON.parse(textAt(`${id}/challenge.json`));
    return [feedback, (await main.innerText()).includes("hidden from entrants")];
  };
  const startFrom = async (source, files) => {
    await page.getByRole("link", { name: "All challenges" }).click();
    await button(page, source).click();
    if (!files) return;
    await choose(page, "Choose a folder…", folderOf({ "settings.json": corridor(), ...files }));
    await textOf(main).toMatch(/files? chosen/);
  };

  expect(await create("sample", { Sample: "One turtle board" })).toEqual(["replay", false]);
  await startFrom("The generator");
  await look(page, "console-new-feedback");
  expect(await create("shown", { Levels: "1" })).toEqual(["replay", false]);
  await startFrom("The generator");
  expect(await create("hidden", { Levels: "1", "Entrants see": "outcome" })).toEqual(["outcome", true]);
  await look(page, "console-hidden-level");
  await startFrom("A folder or zip", {});
  expect(await create("bare")).toEqual(["replay", false]);
  await startFrom("A folder or zip", { "challenge.json": "{}" });
  await poll(() => field(page, "Entrants see").inputValue()).toBe("outcome");
  expect(await create("own")).toEqual([undefined, true]);
});
