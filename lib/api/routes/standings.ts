import * as z from "zod";
import { MAX_MATCHES_A_PAGE, type Names, type PageRequest, readPage } from "../../service/board/page.js";
import { Refusal } from "../../service/intake/refusal.js";
import { timeText } from "../../service/intake/request-context.js";
import { identityOf } from "../../text/identity.js";
import { nameSearch } from "../../text/name-search.js";
import { pageSchema } from "../request.js";
import { JSON_TYPE, jsonFor } from "../responses.js";
import { route } from "../route.js";
import { boardSchema } from "../schemas.js";

const name = z.string().max(255).optional();

export const getStandings = route({
  method: "GET",
  path: "/v1/challenges/{id}/standings",
  who: "boardReader",
  summary: "The standings, as this token may see them. A public board needs no token",
  query: pageSchema.extend({
    around: name.describe("Gives the page that holds this entrant, if one does"),
    search: name.describe(
      `Gives only rows whose names hold these words, exact matches first and at most ${MAX_MATCHES_A_PAGE} a page`,
    ),
  }),
  response: { [JSON_TYPE]: boardSchema },
  async handle({ deps, principal, context, query: { around, search, ...paging } }) {
    const { view, config, challenge } = context;
    if (!view.seesBriefs) throw new Refusal("not-open", `The challenge opens at ${timeText(config.opensAt)}.`);
    if (!view.board)
      throw new Refusal(
        "hidden",
        `The standings are hidden${config.revealAt ? ` until ${timeText(config.revealAt)}` : ""}.`,
      );
    const { before, show, namesOf } = view.board;
    const request: PageRequest = { challenge: challenge.name, config, before, ...paging };
    if (search?.trim()) {
      const searchRows = nameSearch((row: Names) => {
        const { entrant, name } = namesOf(row);
        return [[entrant, name, config.entrants.get(row.entrant)?.name]];
      });
      request.search = (rows) => searchRows(rows, search);
    }
    let page = await readPage(deps.store, { ...request, around });
    const isAsked = ({ entrant }: { entrant: string }) => identityOf(entrant) === identityOf(around ?? "");
    // If the caller may not see this entrant's id, `around` is ignored, since the page would reveal which row is
    // theirs.
    if (page.rows.some((row) => isAsked(row) && !isAsked(namesOf(row)))) page = await readPage(deps.store, request);
    const { total, offset, asOf, ...standings } = page;
    const { rows, ...board } = show(standings);
    // A frozen board must not show when later entries arrived.
    return jsonFor(principal, { ...board, asOf: board.frozenAt ? undefined : asOf, total, offset, rows });
  },
});
