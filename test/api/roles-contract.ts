import { describe, expect, it } from "vitest";
import { routesOf } from "../../lib/api/routes/index.js";
import { findToken, issueScopedToken, issueToken, revokeToken } from "../../lib/service/admin/tokens.js";
import { WIN } from "../support/turtle.js";
import { openContest } from "./client.js";

// Who gets in (✓), and the status of those who do not. "~" is ✓ where the board is public, and otherwise 401.
// "open" is ✓ where anyone may evaluate. The outsider is an entrant of another challenge.
const TABLE = `
                                                  stranger revoked outsider ada signedUp organiser admin
  GET    /health                                  ✓        ✓       ✓        ✓   ✓        ✓         ✓
  POST   /v1/evaluate                             open     open    ✓        ✓   ✓        ✓         ✓
  POST   /v1/evaluate/batch                       open     open    ✓        ✓   ✓        ✓         ✓
  POST   /v1/generate                             401      401     403      403 403      ✓         ✓
  POST   /v1/solve                                401      401     403      403 403      ✓         ✓
  GET    /v1/challenges                           401      401     ✓        ✓   ✓        ✓         ✓
  GET    /v1/staff                                401      401     403      403 403      ✓         ✓
  GET    …                                        ✓        401     403      ✓   ✓        ✓         ✓
  GET    …/sign-up                                ✓        ✓       ✓        ✓   ✓        ✓         ✓
  POST   …/entrants                               ✓        ✓       ✓        ✓   ✓        ✓         ✓
  GET    …/standings                              ~        401     403      ✓   ✓        ✓         ✓
  GET    …/levels/{level}                         401      401     403      ✓   ✓        ✓         ✓
  POST   …/levels/{level}/entries                 401      401     403      ✓   403      403       ✓
  GET    …/levels/{level}/entries/{attempt}       401      401     403      ✓   403      ✓         ✓
  GET    …/entries                                401      401     403      ✓   403      ✓         ✓
  GET    …/overview                               401      401     403      403 403      ✓         ✓
  GET    …/activity                               401      401     403      403 403      ✓         ✓
  GET    …/replay                                 401      401     403      403 403      ✓         ✓
  GET    …/copies                                 401      401     403      403 403      ✓         ✓
  GET    …/results/{name}                         401      401     403      403 403      ✓         ✓
  GET    …/log                                    401      401     403      403 403      ✓         ✓
  GET    …/files                                  401      401     403      403 403      ✓         ✓
  GET    …/files/{path+}                          401      401     403      403 403      ✓         ✓
  GET    …/tokens                                 401      401     403      403 403      ✓         ✓
  PUT    …/files/{path+}                          401      401     403      403 403      403       ✓
  DELETE …/files/{path+}                          401      401     403      403 403      403       ✓
  POST   …/files                                  401      401     403      403 403      403       ✓
  POST   …/rescore                                401      401     403      403 403      403       ✓
  POST   …/tokens                                 401      401     403      403 403      403       ✓
  DELETE …/tokens                                 401      401     403      403 403      403       ✓`;

const [ROLES, ...ROWS] = TABLE.replaceAll("…", "/v1/challenges/{id}")
  .trim()
  .split("\n")
  .map((line) => line.trim().split(/ +/));

export function rolesContract(service) {
  describe("the table of roles", () => {
    it("has every route", () => {
      const routes = Object.values(routesOf([])).map(({ method, path }) => `${method} ${path}`);
      expect(ROWS.map(([method, path]) => `${method} ${path}`).sort()).toEqual(routes.sort());
    });

    it.each(["private", "public"])("holds with a %s board", async (board) => {
      const { store, request, settle, isEvaluateOpen } = service();
      const contest = await openContest(service(), { board, feedback: "replay", signUp: { most: 9 } });
      const { id, ada, organiser } = contest;
      const revoked = await issueToken(store, { role: "admin" }, 0);
      await revokeToken(store, await findToken(store, revoked));
      const tokens = {
        revoked,
        ada: ada.token,
        organiser: organiser.token,
        outsider: (await openContest(service())).ada.token,
        signedUp: await issueScopedToken(store, { role: "entrant", challenge: id, entrant: "bo" }, 0),
        admin: await issueToken(store, { role: "admin" }, 0),
      };
      await ada.enter(WIN);
      await settle();
      const parts = { id, level: "main", attempt: 1, name: "standings.csv", path: "settings.json" };
      const varying = { "~": board === "public" ? "✓" : "401", open: isEvaluateOpen ? "✓" : "401" };

      for (const [method, pattern, ...expected] of ROWS) {
        // Everyone asks for ada's entries. A write is malformed, so that whoever gets in changes nothing.
        const path = pattern.replace(/\{(\w+)\+?\}/g, (_, name) => parts[name]);
        const query = pattern.includes("entries") ? "?entrant=ada" : method === "GET" ? "" : "?unknown=1";
        const found = [];
        for (const role of ROLES) {
          const { status } = await request(path + query, { method, token: tokens[role] });
          found.push(status === 401 || status === 403 || status >= 500 ? String(status) : "✓");
        }
        expect(found, `${method} ${pattern}`).toEqual(expected.map((cell) => varying[cell] ?? cell));
        if (method !== "GET") continue;
        const statusOf = async (method) => (await request(path + query, { method, token: tokens.admin })).status;
        expect(await statusOf("HEAD"), `HEAD ${pattern}`).toBe(await statusOf("GET"));
      }
    });
  });
}
