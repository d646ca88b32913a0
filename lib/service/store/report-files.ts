import { REPORT_JSON, REPORT_TEXT } from "../../challenge/folder/paths.js";
import type { Report } from "../../engine/report/report.js";
import { reportJson, reportText } from "../../engine/report/text.js";
import { reportsOf } from "./keys.js";
import type { Site } from "./ports.js";

export const JSON_TYPE = "application/json";

export interface Stamped {
  report: Report;
  stamp: string;
  receivedAt?: string;
  par?: number;
}

/** The two stored forms of one entry's report. The JSON form is written last and is the one that is counted. */
export class ReportFiles {
  readonly #json: string;
  readonly #text: string;

  constructor(
    private readonly site: Site,
    challenge: string,
    path: string,
  ) {
    this.#json = reportsOf(challenge) + path + REPORT_JSON;
    this.#text = reportsOf(challenge) + path + REPORT_TEXT;
  }

  async bothCarry(stamp: string): Promise<boolean> {
    const carries = async (key: string) => (await this.site.store.head(key))?.metadata.stamp === stamp;
    return (await carries(this.#json)) && carries(this.#text);
  }

  /** The report, if it carries this stamp. */
  async read(stamp: string): Promise<Stamped | undefined> {
    const body = await this.site.store.get(this.#json);
    if (body?.metadata.stamp !== stamp) return undefined;
    const { received: receivedAt, par } = body.metadata;
    return {
      report: JSON.parse(new TextDecoder().decode(body.bytes)),
      stamp,
      receivedAt,
      par: par ? Number(par) : undefined,
    };
  }

  async write({ report, stamp, receivedAt, par }: Stamped): Promise<void> {
    const metadata = {
      stamp,
      ...(receivedAt && { received: receivedAt }),
      ...(par !== undefined && { par: String(par) }),
    };
    await this.site.store.put(this.#text, Buffer.from(reportText(report, this.site.games)), {
      metadata,
      contentType: "text/plain; charset=utf-8",
    });
    await this.site.store.put(this.#json, Buffer.from(reportJson(report)), { metadata, contentType: JSON_TYPE });
  }

  /** Whether there was anything to remove. It looks first, as deleting nothing leaves a marker in a versioned bucket. */
  async remove(): Promise<boolean> {
    let removed = false;
    for (const key of [this.#json, this.#text]) {
      if (!(await this.site.store.head(key))) continue;
      await this.site.store.delete(key);
      removed = true;
    }
    return removed;
  }
}
