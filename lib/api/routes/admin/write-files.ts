import type { HonoRequest } from "hono";
import * as z from "zod";
import { checkChanges, type FileChange } from "../../../service/admin/changes/change.js";
import { previewChanges } from "../../../service/admin/changes/preview.js";
import { saveChanges } from "../../../service/admin/changes/save.js";
import { checkValidity } from "../../../service/admin/changes/validity.js";
import { isDone, logged } from "../../../service/admin/log.js";
import { PLAYING_MS } from "../../../service/admin/play-until.js";
import { askForRescore } from "../../../service/admin/rescore.js";
import { inboxOf } from "../../../service/store/keys.js";
import { bodyOf, flag, isForm, jsonOf, malformed, parameterOf, validated, WRITE_HEADERS } from "../../request.js";
import { BYTES_TYPE, JSON_TYPE, json } from "../../responses.js";
import { type Preview, previewSchema, type Stored, storedSchema } from "./schemas.js";
import { actorOf, CHALLENGE, checkExists, previewQuery, type StaffCall, staffRoute } from "./shared.js";

/** As many files as a Lambda can check, store and roll back within its timeout. */
const MAX_FILES = 200;

const changeQuery = previewQuery.extend({
  losses: flag("Also answers with, and logs, whom the change has cost points"),
});

const changing = {
  who: "admin",
  query: changeQuery,
  headers: WRITE_HEADERS,
  response: { [JSON_TYPE]: z.union([storedSchema, previewSchema]) },
} as const;

const oneFile = {
  ...changing,
  path: `${CHALLENGE}/files/{path+}`,
  headers: { ...WRITE_HEADERS, "If-Match": z.string().optional(), "If-None-Match": z.literal("*").optional() },
};

/** A proxy that compresses a response marks its ETag as weak, and people leave out the quotes. */
const etagsIn = (header: string): string[] => header.split(",").map((tag) => tag.trim().replace(/^W\/|"/g, ""));

function changeIn(request: HonoRequest, bytes?: Uint8Array): FileChange {
  const match = request.header("if-match");
  const noneMatch = request.header("if-none-match");
  if (match !== undefined && noneMatch) throw malformed("Send If-Match or If-None-Match, not both.");
  const expected = match === undefined ? (noneMatch ? null : undefined) : etagsIn(match);
  return { path: parameterOf(request, "path"), bytes, expected };
}

async function change(call: StaffCall & { query: z.output<typeof changeQuery> }, asked: FileChange[]) {
  const { deps, challenge, request } = call;
  const deadline = performance.now() + PLAYING_MS;
  if (call.query.preview === "true") {
    const changes = await checkChanges(deps.store, challenge, asked);
    const problems = await checkValidity(deps, challenge, changes);
    return json({ ...(await previewChanges(deps, challenge, changes, deadline)), problems } satisfies Preview);
  }
  const wantsLosses = call.query.losses === "true";
  const { files, problems, losses } = await saveChanges(
    deps,
    await actorOf(call),
    asked,
    wantsLosses ? deadline : undefined,
  );
  for (const { path } of files) await call.onStored?.(inboxOf(challenge) + path);
  const etag = request.method === "PUT" && files[0]?.etag;
  const status = request.method === "PUT" && asked[0]?.expected === null ? 201 : 200;
  return json({ files, problems, losses } satisfies Stored, status, etag ? { etag: `"${etag}"` } : {});
}

export const putFile = staffRoute({
  method: "PUT",
  ...oneFile,
  summary: "Replace a file of the challenge folder, or create it, which gives 201",
  statuses: [200, 201],
  body: { [BYTES_TYPE]: z.file() },
  async handle(call) {
    if (isForm(call.request)) throw malformed("Send the file itself and not a form, as with curl -T FILE.");
    return change(call, [changeIn(call.request, await bodyOf(call.request))]);
  },
});

export const deleteFile = staffRoute({
  method: "DELETE",
  ...oneFile,
  summary: "Delete a file of the challenge folder",
  handle: (call) => change(call, [changeIn(call.request)]),
});

const changesSchema = z.object({
  files: z
    .array(
      z.strictObject({
        path: z.string(),
        content: z.base64().nullable().describe("Null to delete the file"),
        etag: z.string().nullable().describe("That of the version to replace, or null for a new file"),
      }),
    )
    .min(1)
    .max(MAX_FILES),
});

export const changeFiles = staffRoute({
  method: "POST",
  path: `${CHALLENGE}/files`,
  ...changing,
  summary: "Change files that are valid only together, such as a level and its par",
  body: { [JSON_TYPE]: changesSchema },
  async handle(call) {
    const { files } = validated(changesSchema, await jsonOf(call.request), "the body");
    const changes = files.map(({ path, content, etag }) => ({
      path,
      bytes: content === null ? undefined : Buffer.from(content, "base64"),
      expected: etag === null ? null : etagsIn(etag),
    }));
    return change(call, changes);
  },
});

export const rescore = staffRoute({
  method: "POST",
  path: `${CHALLENGE}/rescore`,
  who: "admin",
  summary: "Have every entry scored again, the failed ones too",
  query: z.strictObject({}),
  headers: WRITE_HEADERS,
  statuses: [202],
  response: { [JSON_TYPE]: z.object({}) },
  async handle(call) {
    await checkExists(call);
    const actor = await actorOf(call);
    if (await isDone(actor)) return json({}, 202);
    const key = await logged(actor, { action: "rescore" }, () => askForRescore(call.deps.store, call.challenge));
    await call.onStored?.(key);
    return json({}, 202);
  },
});
