import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { Api } from "../../api/api.js";
import { type HttpEvent, type HttpResult, MAX_BODY_BYTES, requestTooLarge } from "../../api/http.js";
import { problemOf } from "../../api/problems.js";

function eventOf({ url = "/", method = "GET", headers }: IncomingMessage, body: Buffer, timeEpoch: number): HttpEvent {
  const queryAt = url.indexOf("?");
  const rawPath = queryAt < 0 ? url : url.slice(0, queryAt);
  return {
    version: "2.0",
    rawPath,
    rawQueryString: queryAt < 0 ? "" : url.slice(queryAt + 1),
    headers: headers as HttpEvent["headers"],
    body: body.toString("base64"),
    isBase64Encoded: true,
    requestContext: { http: { method, path: rawPath }, timeEpoch },
  };
}

function send(response: ServerResponse, { statusCode, headers, body }: HttpResult): void {
  response.writeHead(statusCode, { "content-length": Buffer.byteLength(body), ...headers }).end(body);
}

/** Plays API Gateway's part. A request counts as received when its last byte is in, so a slow one gains no time. */
export function createHttpServer(api: Api, now = Date.now): Server {
  const server = createServer((request, response) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const reply = (result: HttpResult) => {
      // A connection that stayed open would hold up a server that is stopping.
      if (!server.listening) response.setHeader("connection", "close");
      send(response, result);
    };
    request.on("data", (chunk: Buffer) => {
      size += chunk.length;
      // The rest is read and dropped, since most clients listen only once they have sent it all.
      if (size <= MAX_BODY_BYTES) chunks.push(chunk);
    });
    request.on("end", () => {
      if (size > MAX_BODY_BYTES) reply(problemOf(requestTooLarge()));
      else api(eventOf(request, Buffer.concat(chunks), now())).then(reply);
    });
  });
  return server;
}
