// Prints the microseconds of CPU that the built library takes for each of a JSON list of pairs, warming up included.
import { readFileSync } from "node:fs";
import { evaluate } from "../../dist/index.js";

const pairs = JSON.parse(readFileSync(process.argv[2], "utf8"));
const before = process.cpuUsage();
for (const pair of pairs) if (evaluate(pair).status !== "scored") throw new Error(`Not scored:\n${pair.settings}`);
const { user, system } = process.cpuUsage(before);
console.log((user + system) / pairs.length);
