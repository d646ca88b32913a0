import { readFileSync } from "node:fs";

const bytesOf = (file) => (typeof file === "string" ? Buffer.from(file) : Buffer.from(file.base64, "base64"));

/** A game's conformance cases, with their files as bytes. */
export function casesOf(game) {
  const lines = readFileSync(`test/cases/${game}.jsonl`, "utf8").split("\n").filter(Boolean);
  return lines
    .map((line) => JSON.parse(line))
    .map((item) => ({ ...item, settings: bytesOf(item.settings), moves: bytesOf(item.moves) }));
}
