export type { Picture } from "./engine/picture.js";
export { defineGame, type Plugin } from "./engine/plugins/plugin.js";
export type { Report } from "./engine/report/report.js";
export type { Run } from "./engine/run.js";
export type { Solution } from "./engine/solve/solve.js";
export { type EvaluateOptions, evaluate } from "./library/evaluate.js";
export { type SolveOptions, solve } from "./library/solve.js";
export type { Problem } from "./text/problems.js";
