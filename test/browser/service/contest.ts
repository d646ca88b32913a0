import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { FolderStore } from "../../../lib/platform/local/store/folder-store.js";
import { issueToken } from "../../../lib/service/admin/tokens.js";
import { folderOf } from "../../support/cli.js";
import { serve } from "../../support/service/serve.js";
import { corridor, LOSS } from "../../support/turtle.js";
import { button } from "../browser.js";

export const inSeconds = (seconds) => new Date(Date.now() + seconds * 1000).toISOString();

/** Serves the challenge "cup", and gives Ada's link and an organiser's. `files` lie in its folder. */
export async function contest(
  config = {},
  files = { "settings.json": corridor(), "entries/<b>bo/a.txt": LOSS },
  args = [],
) {
  const rulesOf = (changes) => JSON.stringify({ title: "Spring Cup", ...config, ...changes });
  const all = Object.entries({ ...files, "challenge.json": rulesOf() });
  const store = folderOf(Object.fromEntries(all.map(([path, content]) => [join("inbox/cup", path), content])));
  const tokenFor = (holder) => issueToken(new FolderStore(store), holder, 0);
  const token = await tokenFor({ role: "entrant", challenge: "cup", entrant: "ada" });
  const organiserToken = await tokenFor({ role: "organiser" });
  const { url } = await serve(store, { args });
  return {
    url,
    store,
    link: `${url}/#token=${token}`,
    organiserLink: `${url}/#token=${organiserToken}`,
    amend: (changes) => writeFileSync(join(store, "inbox/cup/challenge.json"), rulesOf(changes)),
  };
}

export async function enter(page, moves) {
  await page.getByRole("textbox", { name: "Moves" }).fill(moves);
  await button(page, "Send entry").click();
}
