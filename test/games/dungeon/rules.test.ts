import { describe, expect, it } from "vitest";
import { evaluate } from "../../../lib/index.js";

/** A corridor with the player at x = 0 and the exit at x = 7. An entity is written `type x [id]`. */
function play(more, moves = "", goal = { goal: "exit" }) {
  const entities = ["player 0", "exit 7", ...more].map((entity) => {
    const [type, x, id] = entity.split(" ");
    return JSON.stringify({ type, x: Number(x), y: 0, id });
  });
  const settings = `{"width": 8, "height": 1, "goal-condition": ${JSON.stringify(goal)}, "entities": [\n${entities.join(",\n")}]}`;
  return evaluate({ settings, moves, transcript: true });
}

describe("a dungeon", () => {
  it.each([
    ["warning", "alias", 4, ["potion 1"]],
    ["warning", "alias", 1, ["switch 1"], { goal: "boulder" }],
    ["warning", "wall-outside", 4, ["wall 8"]],
    ["warning", "repeat", 5, ["boulder 1", "boulder 1"]],
    ["warning", "in-wall", 4, ["sword 1", "wall 1"]],
    ["warning", "missing-id", 4, ["key 1", "door 2 "]],
    ["warning", "unmatched-id", 4, ["door 1 a"]],
    ["warning", "unmatched-id", 4, ["key 1 a"]],
    ["warning", "lone-portal", 4, ["portal 1 a"]],
    ["warning", "empty-goal", 1, [], { goal: "treasure" }],
    ["error", "unknown-keyword", 4, ["dragon 1"]],
    ["error", "off-board", 4, ["sword 8"]],
    ["error", "player-count", 4, ["player 1"]],
    ["error", "portal-count", 6, ["portal 1 a", "portal 2 a", "portal 3 a"]],
    ["error", "shared-square", 5, ["boulder 1", "enemy 1"]],
    ["error", "no-subgoals", 1, [], { goal: "AND", subgoals: [] }],
  ])("loads with the %s %s on line %i", (severity, code, line, entities, goal) => {
    expect(play(entities, "", goal)).toMatchObject({
      status: severity === "error" ? "invalid-settings" : "scored",
      problems: [{ severity, code, file: "settings", line }],
    });
  });
});

describe("dungeon moves", () => {
  it.each([
    ['["r",\n"r"]', [2]],
    ['["r"] // first\n\n["2r"]\n', [1, 2]],
    ['[["r"],\n["r",\n"r"]]', [1, 2]],
    ['["r"] ["r"]', []],
    ['["r",\n"r"] ["r"]', []],
    ['["r"]\n["r",\n"r"]', []],
    ['["r"]\nr', []],
  ])("%j have runs of %j steps", (moves, steps) => {
    const { status, runs } = play([], moves);

    expect(status).toBe(steps.length > 0 ? "scored" : "invalid-moves");
    expect(runs.map((run) => run.steps)).toEqual(steps);
  });

  it.each([
    [[], "l", "blocked", /edge/],
    [["door 1 a"], "r", "blocked", /door, whose key you lack/],
    [["boulder 1", "wall 2"], "r", "blocked", /boulder, which cannot move/],
    [[], "b", "blocked", /no bomb/],
    [["key 1 a", "key 2 b"], "rr", "move pick-up", /key "b" in exchange for "a"/],
    [["key 1 a", "door 2 a"], "rr", "open move", /used up/],
    [["boulder 1", "switch 2"], "r", "move push", /onto the switch at \(2, 0\)/],
    [["portal 1 a", "portal 5 a"], "r", "move teleport", /takes you to \(5, 0\)/],
    [["boulder 1", "portal 2 a", "portal 5 a"], "rr", "move blocked", /boulder blocks the portal/],
    [["enemy 2", "portal 1 a", "portal 5 a"], "r", "move teleport enemies", /enemy is now at \(3, 0\)/],
    [["enemy 1", "portal 1 a", "portal 5 a"], "r", "move blocked death", /enemy on the portal/],
    [["sword 1", "enemy 2"], "r", "move pick-up enemies fight", /4 kills left/],
    [["bomb 1"], "rb4w", "wait explosion death", /caught in the blast/],
    [[], "7r", "move goal", /goal is met/],
  ])("among %j, %j end with the events %s", (entities, moves, types, text) => {
    const { events } = play(entities, moves).runs[0].transcript.at(-1);

    expect(events.map(({ type }) => type).join(" ")).toBe(types);
    expect(events.map((event) => event.text).join(" ")).toMatch(text);
  });
});
