import { readFileSync } from "node:fs";
import { reportJson, reportText } from "../../lib/engine/report/text.js";
import { GAMES } from "../../lib/games/index.js";
import { evaluate } from "../../lib/index.js";

const sampleFile = (path: string) => readFileSync(new URL(`../../samples/${path}`, import.meta.url), "utf8");

export const sample = (game: "turtle" | "minefield") => ({
  settings: sampleFile(`${game}/game-settings.json`),
  moves: sampleFile(`${game}/moves.json`),
});

/** What the library says about these files, as the service should store it. */
export function expectedReports(files: { settings: string; moves: string }) {
  const report = evaluate(files);
  return { text: reportText(report, GAMES), json: reportJson(report) };
}

/** The two reports that a store holds for `<challenge>/<entry's path>`. */
export async function storedReports(store, entry: string) {
  const read = async (extension) => {
    const body = await store.get(`reports/${entry}.report.${extension}`);
    return body && Buffer.from(body.bytes).toString();
  };
  return { text: await read("txt"), json: await read("json") };
}

export const NO_REPORTS = { text: undefined, json: undefined };
