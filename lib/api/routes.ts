import type { Site } from "../service/store/ports.js";
import { getBrief, getLevel, getStandings, listChallenges } from "./challenge-routes.js";
import { getEntry, listEntries, postEntry } from "./entry-routes.js";
import { evaluateBatch, evaluateOne } from "./evaluate-routes.js";
import type { HttpEvent, HttpResult } from "./http.js";

export interface Route {
  method: "GET" | "POST";
  path: string;
  /** Set when the route needs no token wherever `evaluate` is open. The others check their own. */
  mayBeOpen?: boolean;
  handle(event: HttpEvent, site: Site, onStored?: (key: string) => void): Promise<HttpResult>;
}

const CHALLENGE = "/v1/challenges/{id}";
const LEVEL = `${CHALLENGE}/levels/{level}`;

export const ROUTES = {
  evaluate: { method: "POST", path: "/v1/evaluate", mayBeOpen: true, handle: evaluateOne },
  evaluateBatch: { method: "POST", path: "/v1/evaluate/batch", mayBeOpen: true, handle: evaluateBatch },
  listChallenges: { method: "GET", path: "/v1/challenges", handle: listChallenges },
  getBrief: { method: "GET", path: CHALLENGE, handle: getBrief },
  getLevel: { method: "GET", path: LEVEL, handle: getLevel },
  postEntry: { method: "POST", path: `${LEVEL}/entries`, handle: postEntry },
  getEntry: { method: "GET", path: `${LEVEL}/entries/{attempt}`, handle: getEntry },
  listEntries: { method: "GET", path: `${CHALLENGE}/entries`, handle: listEntries },
  getStandings: { method: "GET", path: `${CHALLENGE}/standings`, handle: getStandings },
} satisfies Record<string, Route>;
