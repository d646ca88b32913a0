import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, it } from "vitest";
import { folderOf, movejudge } from "../support/cli.js";

const INFERRED = `
import { defineGame, evaluate, solve } from "movejudge";
import * as z from "zod";

const plain = defineGame({
  id: "jugs",
  moves: ["fill", "pour"],
  read: (json) => json,
  start: () => ({ small: 0, large: 0 }),
  step(level, state, move) {
    // @ts-expect-error There is no such move.
    if (move === "drink") return state;
    // @ts-expect-error There is no such field.
    return { ...state, small: state.tiny };
  },
  verdict: (level, state) => ({ won: state.large === level.want }),
});

const schema = defineGame({
  id: "count",
  settings: z.object({ want: z.number() }),
  moves: (level) => Array.from({ length: level.want }, (_, index) => String(index)),
  start: (level) => level.want,
  // @ts-expect-error A step gives a state.
  step: (level, state) => String(state),
  // @ts-expect-error The level is the schema's.
  verdict: (level, state) => ({ won: state === level.wanted }),
});

evaluate({ game: plain, settings: "", moves: "" });
solve({ game: schema, settings: "" });
`;

/** A folder in which the built package is installed. */
function userFolder(files) {
  const cwd = folderOf({ "package.json": '{"type": "module"}', ...files });
  mkdirSync(join(cwd, "node_modules/.bin"), { recursive: true });
  for (const [name, target] of Object.entries({
    movejudge: ".",
    zod: "node_modules/zod",
    ".bin/movejudge": "dist/cli.cjs",
  }))
    symlinkSync(resolve(target), join(cwd, "node_modules", name));
  return cwd;
}

const tsc = (cwd, file) =>
  spawnSync(
    resolve("node_modules/.bin/tsc"),
    ["--strict", "--noEmit", "--skipLibCheck", "--module", "nodenext", file],
    { cwd, encoding: "utf8" },
  );

it("defineGame infers the types of level, state and move", () => {
  expect(tsc(userFolder({ "game.ts": INFERRED }), "game.ts")).toMatchObject({ status: 0, stdout: "" });
});

it("init --own-game writes a typed plug-in whose test passes", () => {
  const cwd = userFolder();

  expect(movejudge(["init", "--own-game", "puzzle"], { cwd }).status).toBe(0);

  expect(tsc(cwd, "puzzle/game.ts")).toMatchObject({ status: 0, stdout: "" });
  const { status, stdout } = spawnSync(process.execPath, ["--test"], { cwd: join(cwd, "puzzle"), encoding: "utf8" });
  expect([status, stdout]).toEqual([0, expect.stringMatching(/pass 3/)]);
});

it("the guide quotes the sample as it is", () => {
  const [, quoted] = /```js\n(.*?)```/s.exec(readFileSync("docs/guides/adding-a-game.md", "utf8"));

  expect(quoted).toBe(readFileSync("samples/plugins/jugs/game.mjs", "utf8"));
});
