import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { filesIn, folderOf } from "../support/cli.js";
import { FAULTY_STEPS, JUGS_LEVEL, jugsSource } from "../support/games/jugs.js";
import { deploy } from "./harness/deployment.js";

it("the bundles score plug-ins' entries, and list those that a plug-in fails on", async () => {
  const faulty = join(folderOf({ "jugs.mjs": jugsSource(FAULTY_STEPS[0][0]) }), "jugs.mjs");
  const service = await deploy(["samples/plugins/slide/game.ts", faulty]);
  onTestFinished(() => service.stop());
  const files = {
    ...filesIn("samples/plugins/slide/challenge"),
    "levels/well.json": JUGS_LEVEL,
    "entries/loser/well.txt": "empty",
  };

  for (const [path, text] of Object.entries(files)) await service.upload(`inbox/own/${path}`, text);

  expect(await service.drain()).toEqual({ failed: 0 });
  expect(await service.read("reports/own/entries/winner/eight.txt.report.txt")).toBe("Solved\n");
  expect(JSON.parse(await service.read("reports/own/status.json"))).toMatchObject({
    failed: [
      { path: "entries/loser/well.txt", reason: expect.stringContaining('on the level "well", in step, at move 1') },
    ],
    withheld: [{ entrant: "loser" }],
  });
  expect(JSON.parse(await service.read("reports/own/standings.json"))).toMatchObject({
    pending: 0,
    rows: [{ entrant: "winner", points: 100 }, {}],
  });
});
