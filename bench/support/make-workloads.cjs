#!/usr/bin/env node
// Writes the speed workloads into a folder, the same bytes every time.
//   bulk/   one turtle board and one file of 20,000 sequences of 200 moves (28 MB),
//           also as text lines (moves.txt) and with its last move spelt as a letter (moves-mixed.json)
//   class/  a challenge folder of 5 turtle levels and 2,000 entrants (10,000 files)
//   pairs.jsonl  100,000 lines, each with a turtle board of its own and 60 moves
// Usage: make-workloads FOLDER [SCALE] [pairs]    SCALE multiplies sequences, entrants and pairs
// With "pairs" it writes only that file, and otherwise only the folders. The bytes are the same either way.
const { appendFileSync, mkdirSync, writeFileSync } = require("node:fs");
const { dirname, join } = require("node:path");

const [folder, scale = "1", part] = process.argv.slice(2);
if (!folder) {
  console.error("usage: make-workloads FOLDER [SCALE] [pairs]");
  process.exit(2);
}

let state = 7;
function random() {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return state / 2 ** 32;
}
const times = (count, make) => Array.from({ length: Math.round(count) }, (_, index) => make(index));
const sequence = (length) => times(length, () => (random() < 0.6 ? "Move" : "Turn"));

function write(path, value) {
  if (part === "pairs") return;
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), typeof value === "string" ? value : JSON.stringify(value));
}

function board(size, mineCount) {
  const middle = size / 2;
  const mines = new Set();
  while (mines.size < mineCount) {
    const [x, y] = times(2, () => 1 + Math.floor(random() * (size - 2)));
    if (Math.abs(x - middle) + Math.abs(y - middle) > 6) mines.add(`${x},${y}`);
  }
  return {
    board: { rows: size, cols: size },
    startingPosition: { tile: `${middle},${middle}`, dir: "North" },
    exitPosition: { tile: `${size - 1},${middle}` },
    mines: [...mines],
  };
}

write("bulk/settings.json", board(1000, 1000));
const bulk = times(20000 * scale, () => sequence(200));
write("bulk/moves.json", bulk);
write("bulk/moves.txt", bulk.map((moves) => `${moves.join(" ")}\n`).join(""));
bulk.at(-1).push(bulk.at(-1).pop() === "Move" ? "m" : "t");
write("bulk/moves-mixed.json", bulk);

for (let level = 1; level <= 5; level++) {
  write(`class/levels/level${level}.json`, board(20, 15));
  for (let entrant = 1; entrant <= 2000 * scale; entrant++) {
    write(
      `class/entries/entrant${entrant}/level${level}.json`,
      times(5, () => sequence(100)),
    );
  }
}

if (part !== "pairs") process.exit();
mkdirSync(folder, { recursive: true });
const pairs = join(folder, "pairs.jsonl");
const pair = (id) =>
  `${JSON.stringify({ id, model: `model${id % 4}`, settings: board(20, 15), moves: sequence(60) })}\n`;
writeFileSync(pairs, "");
for (let first = 0; first < 100000 * scale; first += 1000)
  appendFileSync(pairs, times(1000, (at) => pair(first + at)).join(""));
