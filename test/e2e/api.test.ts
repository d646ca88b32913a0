import { afterAll, beforeAll, expect, it } from "vitest";
import { answerOf, onTheWire } from "../api/client.js";
import { evaluateContract } from "../api/evaluate-contract.js";
import { intakeContract } from "../api/intake-contract.js";
import { recipeContract } from "../api/recipe-contract.js";
import { secrecyContract } from "../api/secrecy-contract.js";
import { type Deployment, deploy } from "./harness/deployment.js";

const INSTANCES = 6;

let deployment: Deployment;
let requests = 0;

/** Plays API Gateway, which decodes the path, and passes text on as it is and anything else in base64. */
async function request(target, options) {
  const { method, headers, bytes } = await onTheWire(options);
  const [path, rawQueryString = ""] = target.split("?");
  const [rawPath] = decodeURIComponent(path).split("?");
  const isBase64Encoded = !/^text\/|json/.test(headers["content-type"] ?? "");
  const event = {
    version: "2.0",
    routeKey: "$default",
    rawPath,
    rawQueryString,
    headers,
    requestContext: { http: { method, path: rawPath }, timeEpoch: options.at ?? Date.now() },
    body: bytes.length > 0 ? bytes.toString(isBase64Encoded ? "base64" : "utf8") : undefined,
    isBase64Encoded,
  };
  const result = await deployment.invoke("api", event, { instance: requests++ % INSTANCES });
  return answerOf(result.statusCode, result.headers, result.body);
}

const settle = async () => expect(await deployment.drain()).toEqual({ failed: 0 });

beforeAll(async () => {
  deployment = await deploy();
});
afterAll(() => deployment?.stop());

for (const contract of [evaluateContract, intakeContract, recipeContract, secrecyContract]) {
  contract(() => ({ store: deployment.store, upload: deployment.upload, settle, request }));
}

it.each(["/v1/evaluate", "/v1/evaluate/batch"])("wants a token for %s unless the stack opens it", async (path) => {
  expect((await request(path, { json: {} })).status).toBe(401);
});

it("serves the page from beside its bundle", async () => {
  expect(await request("/", {})).toMatchObject({ status: 200, text: expect.stringContaining('{"view":"service"}') });
});
