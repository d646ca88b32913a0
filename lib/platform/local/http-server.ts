import { createServer, type Server } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { MAX_BODY_BYTES, requestTooLarge } from "../../api/answers.js";
import type { Api } from "../../api/app.js";
import { problemOf } from "../../api/problems.js";
import { notHttp } from "../../api/request.js";

/** A request counts as received when its last byte is in, so a slow one gains no time. */
export function createHttpServer(fetch: Api["fetch"], now = Date.now): Server {
  const respond = getRequestListener(
    async (request, { incoming, outgoing }) => {
      const response = await ("rawBody" in incoming
        ? fetch(request, { receivedAt: now() })
        : problemOf(requestTooLarge()));
      // A connection that stayed open would hold up a server that is stopping.
      if (!server.listening) outgoing.setHeader("connection", "close");
      return response;
    },
    { hostname: "localhost", autoCleanupIncoming: false, errorHandler: () => problemOf(notHttp()) },
  );
  const server = createServer((incoming, outgoing) => {
    const chunks: Buffer[] = [];
    let size = 0;
    incoming.on("data", (chunk: Buffer) => {
      size += chunk.length;
      // The rest is read and dropped, since most clients listen only once they have sent it all.
      if (size <= MAX_BODY_BYTES) chunks.push(chunk);
    });
    incoming.on("end", () => {
      // The adapter looks here for a body that has been read already.
      if (size <= MAX_BODY_BYTES) Object.assign(incoming, { rawBody: Buffer.concat(chunks) });
      // A level's name may hold a backslash, which a URL would take for a slash.
      incoming.url = incoming.url?.replaceAll("\\", "%5C");
      respond(incoming, outgoing);
    });
  });
  return server;
}
