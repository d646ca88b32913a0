import { expect } from "vitest";
import { answerOf, onTheWire } from "../../api/client.js";

const INSTANCES = 6;

/** The function that the stack's own routes send a request to. */
function functionFor({ all, functions }, method, path) {
  const fits = ({ RouteKey }) =>
    new RegExp(`^${RouteKey.replace(/\{\w+\+\}/, ".+").replace(/\{\w+\}/g, "[^/]+")}$`).test(`${method} ${path}`);
  const routes = all("AWS::ApiGatewayV2::Route");
  const { Target } = routes.find(fits) ?? routes.find(({ RouteKey }) => RouteKey === "$default");
  const { IntegrationUri } = all("AWS::ApiGatewayV2::Integration").find(({ ref }) => Target === `integrations/${ref}`);
  return functions.find(({ arn }) => arn === IntegrationUri).name;
}

/** A deployment as the API's contracts take it. */
export function serviceOf(deployment) {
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
      requestContext: { http: { method, path: rawPath, sourceIp: "192.0.2.1" }, timeEpoch: options.at ?? Date.now() },
      body: bytes.length > 0 ? bytes.toString(isBase64Encoded ? "base64" : "utf8") : undefined,
      isBase64Encoded,
    };
    const result = await deployment.invoke(functionFor(deployment.blueprint, method, rawPath), event, {
      instance: requests++ % INSTANCES,
    });
    return answerOf(result.statusCode, result.headers, result.body);
  }

  const settle = async () => expect(await deployment.drain()).toEqual({ failed: 0 });
  return { store: deployment.store, upload: deployment.upload, settle, request };
}
