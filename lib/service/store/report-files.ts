import { REPORT_JSON, REPORT_TEXT } from "../../challenge/folder/paths.js";
import type { Judged } from "../../challenge/marking/summary.js";
import { reportJson, reportText } from "../../engine/report/text.js";
import { JSON_TYPE, jsonIn } from "./json.js";
import { reportsOf } from "./keys.js";
import type { Dependencies } from "./ports.js";

export type HashedReport = Judged & { inputHash: string };

/**
 * The suffix of an input hash whose report was stored with its progress, which partial credit needs. Raise the number
 * when the way to measure progress changes. Unlike a game's `rules` version, that also rescores plug-ins' entries.
 */
export const WITH_PROGRESS = "p2";

/** Whether a report stored under the hash `found` is current. One with progress also serves where none is needed. */
const serves = (found: string | undefined, inputHash: string): boolean =>
  found === inputHash || found === inputHash + WITH_PROGRESS;

const numberIn = (text?: string) => (text ? Number(text) : undefined);

/**
 * One entry's two report files, as text and as JSON. The JSON is written last, and the standings count only that. Both
 * carry their input hash in the metadata `stamp`.
 */
export class ReportFiles {
  readonly #json: string;
  readonly #text: string;

  constructor(
    private readonly deps: Dependencies,
    challenge: string,
    path: string,
  ) {
    this.#json = reportsOf(challenge) + path + REPORT_JSON;
    this.#text = reportsOf(challenge) + path + REPORT_TEXT;
  }

  /** The ETags of both files, if they carry this input hash. */
  async etagsIfCurrent(inputHash: string): Promise<string[] | undefined> {
    const versions: string[] = [];
    for (const key of this.keys) {
      const head = await this.deps.store.head(key);
      if (!head || !serves(head.metadata.stamp, inputHash)) return undefined;
      versions.push(head.etag);
    }
    return versions;
  }

  get keys(): string[] {
    return [this.#json, this.#text];
  }

  /** The report, if it carries this input hash. */
  async read(inputHash: string): Promise<HashedReport | undefined> {
    const body = await this.deps.store.get(this.#json);
    if (!body || !serves(body.metadata.stamp, inputHash)) return undefined;
    const { received: receivedAt, name, par, progress, joined } = body.metadata;
    return {
      report: jsonIn(body),
      inputHash,
      receivedAt,
      name: name && Buffer.from(name, "base64url").toString(),
      par: numberIn(par),
      progress: numberIn(progress),
      joined: joined ? JSON.parse(joined) : undefined,
    };
  }

  async write({ report, inputHash, receivedAt, name, par, progress, joined }: HashedReport): Promise<void> {
    const encodedName = name && Buffer.from(name).toString("base64url");
    const known = Object.entries({
      stamp: inputHash,
      received: receivedAt,
      name: encodedName,
      par,
      progress,
      joined: JSON.stringify(joined),
    }).filter(([, value]) => value !== undefined);
    const metadata = Object.fromEntries(known.map(([name, value]) => [name, String(value)]));
    await this.deps.store.put(this.#text, Buffer.from(reportText(report, this.deps.games)), {
      metadata,
      contentType: "text/plain; charset=utf-8",
    });
    await this.deps.store.put(this.#json, Buffer.from(reportJson(report)), { metadata, contentType: JSON_TYPE });
  }

  /**
   * Deletes both files, and returns whether either existed. It checks first, because deleting a missing key leaves a
   * delete marker in a versioned bucket.
   */
  async remove(): Promise<boolean> {
    let removed = false;
    for (const key of this.keys) {
      if (!(await this.deps.store.head(key))) continue;
      await this.deps.store.delete(key);
      removed = true;
    }
    return removed;
  }
}
