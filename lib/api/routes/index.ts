import type { Game } from "../../engine/game.js";
import type { Route } from "../route.js";
import { ADMIN_ROUTES } from "./admin/index.js";
import { getBrief } from "./brief.js";
import { getLevel, listChallenges } from "./challenges.js";
import { getEntry, listEntries, postEntry } from "./entries.js";
import { evaluate, evaluateBatch } from "./evaluate.js";
import { getHealth } from "./health.js";
import { getSignUp, postEntrant } from "./sign-up.js";
import { getStandings } from "./standings.js";

/** Every route, by its operation id in the OpenAPI document. */
export const routesOf = (games: readonly Game[]): Record<string, Route> => ({
  getHealth,
  evaluate: evaluate(games),
  evaluateBatch: evaluateBatch(games),
  listChallenges,
  getBrief,
  getLevel,
  postEntry,
  getEntry,
  listEntries,
  getStandings,
  // The stack names a function's integration after its first route, so a new route goes after the old ones.
  postEntrant,
  getSignUp,
  ...ADMIN_ROUTES,
});

export const methodsOf = (routes: Pick<Route, "method">[]) => [...new Set(routes.map(({ method }) => method))].sort();
