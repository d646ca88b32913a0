import { expect, it } from "vitest";
import { rulesOf } from "../../web/service/contest/rules.js";

const BRIEF = { role: "entrant", scoring: "solved", count: "best", ties: "shared", feedback: "outcome", levels: [{}] };
const FREEZE = { freezeAt: "2098-01-01T00:00:00Z", revealAt: "2099-01-01T00:00:00Z" };

it.each([
  ["plain ties", {}, /fewer steps.*rank is shared/, /par|rounded/],
  ["ties by time", { ties: "earliest" }, /last counted win first/, /shared/],
  ["a recipe", { levels: [{ recipe: true }] }, /only how far your win is from its par/],
  ["a recipe whose draws have no par", { levels: [{ recipe: true, hasView: true }] }, /fewer steps/, /its par/],
  ["scores", { levels: [{ objective: "max" }] }, /more wins.*higher total score/, /takes off/],
  ["scores beside steps", { levels: [{ objective: "max" }, {}] }, /lower total score.*takes off/],
  ["levels that are not shown yet", { scoring: "efficiency", levels: [] }, /score counts in place.*steps or scores/],
  [
    "a practice level, which decides nothing",
    { scoring: "relative", levels: [{}, { practice: true, objective: "max", recipe: true, program: {} }] },
    /Practice levels earn no points/,
    /score|its par|earns the mean/,
  ],
  ["partial credit under a par", { scoring: "efficiency", partial: 0.5 }, /A win earns at least 50%.*rounded down/],
  ["a game with a secret", { feedback: "replay", levels: [{ hasView: true }] }, /unless its game keeps a secret/],
  ["a freeze of relative points", { ...FREEZE, scoring: "relative" }, /frozen from.*may fall when it ends/],
  ["a freeze of a hidden board", { ...FREEZE, feedback: "none" }, /are hidden until/, /frozen/],
  ["a freeze after the reveal", { freezeAt: FREEZE.revealAt, revealAt: FREEZE.freezeAt }, /best attempt/, /frozen/],
])("states the rules of %s", (_, fields, said, unsaid = undefined) => {
  const text = rulesOf({ ...BRIEF, ...fields }).join(" ");

  expect(text).toMatch(said);
  if (unsaid) expect(text).not.toMatch(unsaid);
});
