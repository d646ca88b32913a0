import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Game } from "../engine/game.js";
import { renderPage } from "../pages/html.js";
import { answer } from "./answers.js";

/** The answer to `GET /`. `assets` is the folder of the built front end. */
export function pageOf(assets: string, isEvaluateOpen: boolean, games: readonly Game[] = []): Response {
  const samples = isEvaluateOpen ? JSON.parse(readFileSync(join(assets, "samples.json"), "utf8")) : undefined;
  const { html, policy } = renderPage(assets, { view: "service", samples }, games);
  return answer(200, "text/html; charset=utf-8", html, {
    "content-security-policy": `${policy}; frame-ancestors 'none'`,
    "referrer-policy": "no-referrer",
  });
}
