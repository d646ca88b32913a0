import * as z from "zod";
import { viewFor } from "../../../challenge/exports/audience.js";
import { isConfig } from "../../../challenge/folder/layout.js";
import { pathError, RESULT_FILES } from "../../../challenge/folder/paths.js";
import { problemsOf } from "../../../service/admin/changes/validity.js";
import { tokenIdOf } from "../../../service/admin/entrants.js";
import { Refusal } from "../../../service/intake/refusal.js";
import { inboxOf, reportsOf } from "../../../service/store/keys.js";
import { StoredChallenge } from "../../../service/store/stored-challenge.js";
import { quote } from "../../../text/wording.js";
import { malformed, pageSchema, parameterOf } from "../../request.js";
import { BYTES_TYPE, JSON_TYPE, json, MAX_BODY_BYTES, respond, tooLarge } from "../../responses.js";
import { type Folder, folderSchema, type Overview, overviewSchema } from "./schemas.js";
import { CHALLENGE, checkExists, type StaffCall, staffRoute } from "./shared.js";

const RANGE = /^bytes=(\d{1,15})-(\d{1,15})$/;

const download = {
  headers: { Range: z.string().regex(RANGE, "It must be like bytes=0-999").optional() },
  statuses: [200, 206],
  response: { [BYTES_TYPE]: z.file() },
};

/** Sends a file as an attachment of no known type, since an entrant may have written it. */
async function sendFile({ deps, request }: StaffCall, key: string | undefined, missing: string): Promise<Response> {
  const [, first, last] = RANGE.exec(request.header("range") ?? "") ?? [];
  const start = Number(first ?? 0);
  const end = Math.min(Number(last ?? Infinity) + 1, start + MAX_BODY_BYTES + 1);
  const file = key === undefined ? undefined : await deps.store.get(key, { start, end });
  if (!file) throw new Refusal("not-found", missing);
  const { bytes, size, etag } = file;
  if (bytes.length > MAX_BODY_BYTES) throw tooLarge("file", "Fetch it in parts, with a Range header.");
  if (bytes.length === 0 && size > 0) throw malformed(`The Range holds none of the file's ${size} bytes.`);
  const isPart = bytes.length < size;
  return respond(isPart ? 206 : 200, BYTES_TYPE, new Uint8Array(bytes), {
    etag: `"${etag}"`,
    "content-disposition": "attachment",
    ...(isPart && { "content-range": `bytes ${start}-${start + bytes.length - 1}/${size}` }),
  });
}

export const getFile = staffRoute({
  method: "GET",
  path: `${CHALLENGE}/files/{path+}`,
  who: "organiser",
  summary: "A file of the challenge folder, with its ETag",
  ...download,
  handle(call) {
    const path = parameterOf(call.request, "path");
    const key = pathError(path) ? undefined : inboxOf(call.challenge) + path;
    return sendFile(call, key, `The challenge has no file ${quote(path)}.`);
  },
});

export const getResult = staffRoute({
  method: "GET",
  path: `${CHALLENGE}/results/{name}`,
  who: "organiser",
  summary: `A result file: ${RESULT_FILES.join(", ")}`,
  ...download,
  handle(call) {
    const name = parameterOf(call.request, "name");
    const key = RESULT_FILES.some((each) => each === name) ? reportsOf(call.challenge) + name : undefined;
    return sendFile(call, key, `The challenge has no result file ${quote(name)}.`);
  },
});

export const listFiles = staffRoute({
  method: "GET",
  path: `${CHALLENGE}/files`,
  who: "organiser",
  summary: "The folders and then the files in one folder of the challenge",
  query: pageSchema.extend({ folder: z.string().default("").describe("By default the top") }),
  response: { [JSON_TYPE]: folderSchema },
  async handle({ deps, challenge, query: { folder, offset, limit } }) {
    const root = inboxOf(challenge);
    const name = folder.replace(/\/$/, "");
    const error = name && pathError(name);
    if (error) throw malformed(error);
    const { files, folders } = await deps.store.listChildren(name ? `${root}${name}/` : root);
    const [start, end] = [offset, offset + limit].map((index) => Math.max(index - folders.length, 0));
    return json({
      total: folders.length + files.length,
      offset,
      folders: folders.slice(offset, offset + limit).map((key) => key.slice(root.length)),
      files: files.slice(start, end).map(({ key, size, etag }) => ({ path: key.slice(root.length), size, etag })),
    } satisfies Folder);
  },
});

export const getOverview = staffRoute({
  method: "GET",
  path: `${CHALLENGE}/overview`,
  who: "organiser",
  summary: "The files of a challenge's rules and levels, and their problems, even while it is invalid",
  response: { [JSON_TYPE]: overviewSchema },
  async handle(call) {
    await checkExists(call);
    const challenge = await StoredChallenge.withoutEntries(call.deps, call.challenge);
    const { bestEffort } = await challenge.writtenConfig();
    const view = bestEffort && viewFor("entrant", bestEffort, call.receivedAt);
    const levels = (await challenge.openLevels()).map(({ id, game, valid, recipe, program }) => {
      const { path, files } = challenge.filesOf(id);
      const isHidden = view?.feedbackOn(id) !== "replay" && !program?.shown;
      return { id, path, game, valid, isRecipe: recipe !== undefined, isHidden, files };
    });
    return json({
      mayWrite: call.principal.role === "admin",
      tokenId: tokenIdOf(call.principal),
      rules: challenge.folder.files.find(({ path }) => isConfig(path)),
      levels,
      problems: await problemsOf(challenge, true),
    } satisfies Overview);
  },
});
