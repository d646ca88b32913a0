import { join } from "node:path";
import { it } from "vitest";
import { folderOf, movejudge } from "../support/cli.js";
import { patched, zipOf } from "../support/grading.js";
import { open, textOf } from "./browser.js";

it("a zipped world replays, with names in code page 437", async () => {
  const zip = zipOf({
    "caf#/Wrld_File.txt": JSON.stringify({ commands: [], intro: "Out of a zip" }),
    "caf#/Levels/start_level/a.txt": JSON.stringify({ name: "Hall", story: "" }),
  });
  const folder = folderOf({ "world.zip": patched(zip, "caf#", "caf\x82"), moves: "look" });
  const [settings, moves, replay] = ["world.zip", "moves", "replay.html"].map((name) => join(folder, name));
  movejudge(["run", settings, moves, "--replay", replay]);

  await textOf((await open(`file://${replay}`)).locator("body")).toContain("Out of a zip");
});
