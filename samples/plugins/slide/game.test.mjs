// Run it with "node --test", wherever "npx movejudge" works.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { test } from "node:test";

const LEVEL = "challenge/levels/eight.json";

const movejudge = (words, input) =>
  execSync(`npx --no movejudge ${words} --plugin game.ts`, { cwd: import.meta.dirname, input, encoding: "utf8" });

const runOf = (moves) => JSON.parse(movejudge(`run ${LEVEL} - --json`, moves)).runs[0];

test("the rules are pure, and the level can be won", () => {
  assert.match(movejudge("check challenge"), /can be won in 8 steps/);
});

test("the solver's moves win", () => {
  assert.equal(runOf(JSON.parse(movejudge(`solve ${LEVEL} --json`)).moves).won, true);
});

test("the gap stops at the edge", () => {
  assert.equal(runOf("left left left left").message, runOf("left left").message);
});
