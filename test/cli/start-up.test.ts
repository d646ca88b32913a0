import { join } from "node:path";
import { expect, it } from "vitest";
import { CLI, folderOf, movejudge } from "../support/cli.js";
import { ONE_LEVEL } from "../support/grading.js";
import { WIN } from "../support/turtle.js";

const LIST_MODULES =
  'process.on("exit", () => require("node:fs").writeSync(2, Object.keys(require.cache).join("\\n")));';

it.each([
  ["run", "c/settings.json", "c/a.txt"],
  ["grade", "c", "--out", "out"],
  ["push", "c", "--store", "store"],
])("%s on local files does not load the AWS SDK", (...args) => {
  const cwd = folderOf({ "c/settings.json": ONE_LEVEL["settings.json"], "c/a.txt": WIN, "list.cjs": LIST_MODULES });
  const env = { ...process.env, NODE_OPTIONS: `--require "${join(cwd, "list.cjs")}"` };

  const { status, stderr } = movejudge(args, { cwd, env });

  expect(status).toBe(0);
  expect(stderr).toContain(CLI);
  expect(stderr).not.toContain("@aws-sdk");
});

it("run on plain files loads nothing but its own bundle", () => {
  const cwd = folderOf({ "settings.json": ONE_LEVEL["settings.json"], "a.txt": WIN, "list.cjs": LIST_MODULES });
  const env = { ...process.env, NODE_OPTIONS: `--require "${join(cwd, "list.cjs")}"` };

  const { stderr } = movejudge(["run", "settings.json", "a.txt"], { cwd, env });

  expect(stderr.split("\n").filter((path) => !path.endsWith("list.cjs"))).toEqual([CLI]);
});
