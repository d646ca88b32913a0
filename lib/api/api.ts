import middy from "@middy/core";
import httpRouter from "@middy/http-router";
import type { APIGatewayProxyEventV2, Context } from "aws-lambda";
import { Refusal } from "../service/intake/refusal.js";
import { FileChanged } from "../service/store/inbox.js";
import type { Site } from "../service/store/ports.js";
import { quote } from "../text/wording.js";
import { authenticate } from "./access.js";
import { type HttpEvent, type HttpResult, json } from "./http.js";
import { isExpected, problemOf } from "./problems.js";
import { ROUTES, type Route } from "./routes.js";

export interface ApiOptions extends Site {
  /** Whether anyone may evaluate, without a token. */
  isEvaluateOpen: boolean;
  /** Answers `GET /`. */
  page(): HttpResult;
  /** Hears of each entry, where the store raises no events of its own. */
  onStored?(key: string): void;
  /** Hears of bugs and outages, of which the caller is told nothing. */
  onError(error: unknown): void;
}

export type Api = (event: HttpEvent) => Promise<HttpResult>;

const MAX_TRIES = 5;

function refuseRoute(routes: Route[], method: string, path: string): HttpResult {
  const patternOf = (route: Route) => route.path.replaceAll(".", "\\.").replace(/\{\w+\}/g, "[^/]+");
  const fits = (route: Route) => new RegExp(`^${patternOf(route).replace(/\/$/, "")}/?$`).test(path);
  const allow = routes.find(fits)?.method;
  if (!allow) return problemOf(new Refusal("not-found", `There is no route ${quote(path)}. /openapi.json lists them.`));
  // API Gateway adds the CORS headers to this answer.
  if (method === "OPTIONS") return { statusCode: 204, headers: { allow }, body: "" };
  return problemOf(new Refusal("wrong-method", `This route takes ${allow}, not ${quote(method)}.`), { allow });
}

/** The HTTP API, as the Lambda and `serve` both run it. It never rejects. */
export function createApi({ isEvaluateOpen, page, onStored, onError, ...site }: ApiOptions): Api {
  const describe = async () => json((await import("./openapi.js")).openApiDocument(isEvaluateOpen));
  const routes: Route[] = [
    ...Object.values(ROUTES),
    { method: "GET", path: "/openapi.json", handle: describe },
    { method: "GET", path: "/", handle: async () => page() },
  ];
  const handlerOf = (route: Route) => async (event: HttpEvent) => {
    if (route.mayBeOpen && !isEvaluateOpen) await authenticate(site, event);
    for (let tries = 1; ; tries++) {
      try {
        return await route.handle(event, site, onStored);
      } catch (error) {
        // An organiser's upload in the same moment must not cost an entrant their deadline. Nothing is stored yet.
        if (!(error instanceof FileChanged) || tries === MAX_TRIES) throw error;
      }
    }
  };
  const router = httpRouter<APIGatewayProxyEventV2, HttpResult>({
    routes: routes.map((route) => ({ method: route.method, path: route.path, handler: handlerOf(route) })),
    notFoundResponse: ({ method, path }) => refuseRoute(routes, method, path) as never,
  });
  // Without this, middy would answer near the timeout while a write goes on, to be frozen and finished much later.
  const handler = middy<APIGatewayProxyEventV2, HttpResult>({ timeoutEarlyInMillis: 0 })
    .onError((request) => {
      if (!isExpected(request.error)) onError(request.error);
      request.response = problemOf(request.error);
    })
    .handler(router);
  return (event) => {
    const { version, rawPath, rawQueryString, headers, body, isBase64Encoded } = event;
    const {
      http: { method },
      timeEpoch,
    } = event.requestContext;
    // The router reads the gateway's decoded path, in which an encoded slash could not be told from a real one.
    const requestContext = { http: { method: method === "HEAD" ? "GET" : method, path: rawPath || "/" }, timeEpoch };
    const routed: HttpEvent = { version, rawPath, rawQueryString, headers, body, isBase64Encoded, requestContext };
    return handler(routed as APIGatewayProxyEventV2, {} as Context);
  };
}
