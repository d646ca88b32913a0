import { expect, it, vi } from "vitest";
import { drawsForEntrants } from "../../../lib/challenge/levels/drawn.js";
import { GAMES } from "../../../lib/games/index.js";

const turtle = GAMES.find(({ id }) => id === "turtle");
const factsOf = ({ judge, par }) => [Buffer.from(judge.settings).toString(), par];

it("draws each of 300 entrants' levels once, and gives the same level again", () => {
  const generate = vi.fn(turtle.generate);
  const levelOf = drawsForEntrants({ game: { ...turtle, generate }, difficulty: 1, seed: "a long secret" }, "main");
  const round = () => Array.from({ length: 300 }, (_, index) => factsOf(levelOf(`e${index}`)));

  const first = round();

  expect(round()).toEqual(first);
  expect(generate).toHaveBeenCalledTimes(300);
});

it("keeps the draws of two recipes apart", () => {
  const drawWith = (seed) => factsOf(drawsForEntrants({ game: turtle, difficulty: 3, seed }, "main")("ada"));

  expect(drawWith("one long secret")).not.toEqual(drawWith("another secret"));
});
