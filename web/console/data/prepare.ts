import type { Preview } from "../../../lib/api/routes/admin/schemas.js";
import type { ApiError, Client } from "../../online/client.js";
import type { ConsoleContext, Proposal } from "./context.js";
import { type Change, fetchFile, fileIn, previewChanges, unlessMissing } from "./files.js";
import { type Edit, Rules } from "./rules.js";

/** A change whose file is no longer the version that it was made from. Without `theirs` the file has been deleted. */
export type FileConflict = Change & { theirs?: Uint8Array };

/** A proposal, applied to what is stored now. It has no changes if all of it is stored already. */
export interface Prepared {
  latest: Rules;
  changes: readonly Change[];
  fieldConflicts: Edit[];
  fileConflicts: FileConflict[];
  preview?: Preview;
  failure?: ApiError;
}

/** Whether a request was refused because a file has been replaced or deleted. */
export const isStale = (error?: ApiError): boolean => error?.status === 412 || error?.status === 404;

const areSame = (a?: Uint8Array, b?: Uint8Array): boolean =>
  a && b ? a.length === b.length && a.every((byte, index) => byte === b[index]) : a === b;

const bareEtag = (etag?: string) => etag?.replace(/^W\/|"/g, "");

async function onLatestFiles(challenge: Client, files: readonly Change[]) {
  const changes: Change[] = [];
  const fileConflicts: FileConflict[] = [];
  for (const change of files) {
    const stored = await unlessMissing(fetchFile(fileIn(challenge, change.path)));
    if (areSame(stored?.bytes, change.bytes)) continue;
    changes.push({ ...change, etag: stored?.etag });
    if (bareEtag(stored?.etag) !== bareEtag(change.etag)) fileConflicts.push({ ...change, theirs: stored?.bytes });
  }
  return { files: changes, fileConflicts };
}

/** Applies a proposal to the latest rules and files, and previews it. */
export async function prepare({ challenge, config }: ConsoleContext, proposal: Proposal): Promise<Prepared> {
  const { edits = [], amend, files = [] } = proposal;
  async function attempt(files: readonly Change[], fileConflicts: FileConflict[]): Promise<Prepared> {
    const latest = edits.length > 0 || amend ? await Rules.fetch(challenge, config.path) : config;
    const edited = latest.edited(edits);
    const rules = amend?.(edited) ?? edited;
    const changes = rules.text === latest.text ? files : [...files, rules.change];
    const prepared = { latest, changes, fileConflicts, fieldConflicts: latest.conflictsWith(edits) };
    if (changes.length === 0) return prepared;
    return previewChanges(challenge, changes).then(
      (preview) => ({ ...prepared, preview }),
      (failure: ApiError) => ({ ...prepared, failure }),
    );
  }
  // Files may be large, so they are fetched only if one has changed.
  const first = await attempt(files, []);
  if (!isStale(first.failure)) return first;
  const current = await onLatestFiles(challenge, files);
  return attempt(current.files, current.fileConflicts);
}
