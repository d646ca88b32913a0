import { hash } from "node:crypto";
import { expect, it } from "vitest";
import * as z from "zod";
import { createApi } from "../../lib/api/app.js";
import { text } from "../../lib/api/responses.js";
import * as answers from "../../lib/api/schemas.js";
import { openEnvelope } from "../../lib/challenge/entries/envelope.js";
import { reportSchema } from "../../lib/engine/report/schema.js";
import { GAMES } from "../../lib/games/index.js";
import { behindGateway } from "../../lib/platform/aws/api-gateway.js";
import { digestOf, TOKENS } from "../../lib/service/store/keys.js";
import { envelopeOf } from "../support/grading.js";
import { mutationsOf, textMutationsOf } from "../support/mutations.js";
import { MemoryStore } from "../support/service/memory-store.js";
import { SteppedService } from "../support/service/stepped.js";
import { corridor, LOSS, WIN } from "../support/turtle.js";
import { expectReadable, fuzz, oneOf } from "./fuzz.js";

const { store: seeded } = await new SteppedService().settle({
  "settings.json": corridor(),
  "challenge.json": '{"feedback": "replay", "maxAttempts": 2}',
  "entries/ada/main/1.entry": envelopeOf(LOSS, "2027-01-01T10:00:00Z"),
});
// Issued tokens are random, and a seeded test must see the same inputs each time.
const HOLDERS = { mj_ada: { role: "entrant", challenge: "c", entrant: "ada" }, mj_boss: { role: "organiser" } };
for (const [token, holder] of Object.entries(HOLDERS)) {
  await seeded.put(`${TOKENS}${digestOf(token)}.json`, JSON.stringify({ format: 1, issuedAt: "2027", ...holder }));
}

const part = ([name, value]) =>
  `--edge\r\nContent-Disposition: form-data; name="${name}"${name === "game" ? "" : '; filename="a"'}\r\n\r\n${value}\r\n`;
const formOf = (fields) => ({
  "content-type": "multipart/form-data; boundary=edge",
  body: `${Object.entries(fields).map(part).join("")}--edge--\r\n`,
});
const jsonOf = (value) => ({ "content-type": "application/json", body: JSON.stringify(value) });
const get = (path, more) => ({ method: "GET", path, authorization: "Bearer mj_ada", ...more });
const post = (path, more) => get(path, { method: "POST", ...more });

const PAIR = { game: "turtle", settings: corridor(), moves: WIN };
const LEVEL = "/v1/challenges/c/levels/main";
const REQUESTS = {
  evaluate: [
    post("/v1/evaluate", jsonOf({ ...PAIR, settings: JSON.parse(corridor()), transcript: true })),
    post("/v1/evaluate", { ...formOf(PAIR), accept: "application/json;q=0.5, text/plain" }),
    post("/v1/evaluate/batch", jsonOf({ settings: corridor(), entries: [{ name: "a", moves: [["m"]] }] })),
    post("/v1/evaluate/batch", formOf(PAIR)),
  ],
  enter: [
    post(`${LEVEL}/entries`, { body: "move move", "idempotency-key": "key-1" }),
    post(`${LEVEL}/entries`, formOf({ moves: '[["Move", "Move"]]' })),
  ],
  read: [
    ...["/", "/openapi.json", "/v1/challenges", "/v1/challenges/c", LEVEL, `${LEVEL}/entries/1`].map((path) =>
      get(path),
    ),
    get("/v1/challenges/c/entries", { query: "entrant=ada&offset=0&limit=10", authorization: "Bearer mj_boss" }),
    get("/v1/challenges/c/standings", { query: "offset=0&limit=10" }),
  ],
};
const METHODS = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", "TRACE"];

function slipsIn(request) {
  const fields = [...Object.keys(request), ...["body", "body", "query"].filter((field) => field in request), "path"];
  return oneOf(fields).chain((field) => {
    const mutations = field === "body" ? mutationsOf : field === "method" ? () => oneOf(METHODS) : textMutationsOf;
    return mutations(request[field]).map((value) => ({ ...request, [field]: value }));
  });
}

const eventOf = ({ method, path, query = "", body = "", ...headers }) => ({
  version: "2.0",
  rawPath: path,
  rawQueryString: query,
  headers,
  body: Buffer.from(body).toString("base64"),
  isBase64Encoded: true,
  requestContext: { http: { method, path }, timeEpoch: Date.parse("2027-03-01T12:00:00Z") },
});

const { errorSchema, ...results } = answers;
const resultSchema = z.union([reportSchema, ...Object.values(results), z.object({ openapi: z.string() })]);

function expectProblem({ statusCode, headers, body }, { method }) {
  const problem = errorSchema.parse(JSON.parse(body));
  expect([headers["content-type"], problem.status]).toEqual(["application/problem+json", statusCode]);
  if (statusCode === 405) expect(headers.allow).not.toBe(method === "HEAD" ? "GET" : method);
  // Zod says "received undefined" of a missing field.
  expectReadable(problem.detail.replaceAll("received undefined", ""));
}

const store = new MemoryStore();
const errors = [];
const api = behindGateway(
  createApi({
    games: GAMES,
    store,
    isEvaluateOpen: false,
    page: () => text("page"),
    onError: (error) => errors.push(error),
  }),
);

for (const [name, runs, reaches] of [
  ["evaluate", 500, [200, 400, 401, 404, 405]],
  ["enter", 500, [201, 400, 401, 403, 404, 405, 422]],
  ["read", 500, [200, 400, 401, 403, 404, 405]],
]) {
  fuzz(
    `a request to ${name} with slips gets a result or a problem, and only a 201 stores anything`,
    { runs, inputs: oneOf(REQUESTS[name]).chain(slipsIn), reaches },
    async (request) => {
      store.objects = new Map(seeded.objects);
      const answer = await api(eventOf(request));
      const { statusCode, headers, body } = answer;
      const written = store.keys().filter((key) => store.objects.get(key) !== seeded.objects.get(key));

      expect(errors.splice(0)).toEqual([]);
      expect(statusCode).toBeLessThan(500);
      if (statusCode >= 400) expectProblem(answer, request);
      else if (headers["content-type"] === "application/json") resultSchema.parse(JSON.parse(body));
      expect(written).toEqual(statusCode === 201 ? ["inbox/c/entries/ada/main/2.entry"] : []);
      expect(store.objects.size).toBe(seeded.objects.size + written.length);
      for (const key of written) {
        const { moves } = openEnvelope(store.objects.get(key).bytes);
        expect(JSON.parse(body).report.inputs.moves).toBe(`sha256:${hash("sha256", moves)}`);
        expect(Buffer.from(request.body).includes(moves)).toBe(true);
      }
      return statusCode;
    },
  );
}

it.each([
  ["a Content-Type outside Latin-1", post("/v1/evaluate", { "content-type": "multipart/form-data; €" }), 400, /form/],
  ["a path one sign away from a route", get("/openapi-json"), 404, /no route/],
  ["an offset that is no number", get("/v1/challenges/c/standings", { query: "offset=x" }), 400, /whole number/],
])("%s is the caller's mistake, and is named", async (_, request, status, detail) => {
  store.objects = new Map(seeded.objects);

  expect(JSON.parse((await api(eventOf(request))).body)).toMatchObject({
    status,
    detail: expect.stringMatching(detail),
  });
});
