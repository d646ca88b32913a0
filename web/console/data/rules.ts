// Reads and edits single fields of challenge.json, since other organisers may be changing the rest of it.

import { TimeZone } from "../../../lib/challenge/config/times.js";
import { nameKey } from "../../../lib/challenge/folder/names.js";
import { anyCase, fieldOf, type NameTest, objectIn, withField } from "../../../lib/formats/json/edits.js";
import { identityOf } from "../../../lib/text/identity.js";
import { type Client, inputError } from "../../online/client.js";
import { textIn, utf8 } from "../../shared/bytes.js";
import { type Change, fetchFile, fileIn, unlessMissing } from "./files.js";
import type { Path, Spec } from "./spec.js";

export interface Edit extends Spec {
  /** The value that the organiser saw before editing. */
  before: unknown;
  /** The new value, or undefined to remove the field. */
  value: unknown;
  /** Takes the edit out of its form. */
  discard?(): void;
}

export const UNREADABLE_RULES = "challenge.json cannot be read as JSON, so no form can change it. Mend it under Files.";

/** Matches each name in a path in the same way as the service's reader of challenge.json. */
function testsOf(path: Path): NameTest[] {
  return path.map((name, depth) => {
    const place = `${path[0]} ${depth}`;
    if (place === "levels 1" || place === "overrides 2")
      return { name, fits: (written) => nameKey(written) === nameKey(name) };
    return ["overrides 1", "entrants 1", "extensions 1"].includes(place)
      ? { name, fits: (written) => identityOf(written) === identityOf(name) }
      : anyCase(name);
  });
}

export const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

export class Rules {
  readonly #top: object | undefined;

  constructor(
    readonly path: string,
    readonly text = "{}\n",
    readonly etag?: string,
  ) {
    this.#top = objectIn(text);
  }

  static async fetch(challenge: Client, path = "challenge.json"): Promise<Rules> {
    const file = await unlessMissing(fetchFile(fileIn(challenge, path)));
    return new Rules(path, file && (textIn(file.bytes) ?? ""), file?.etag);
  }

  get isReadable(): boolean {
    return this.#top !== undefined;
  }

  at(...path: Path): unknown {
    return fieldOf(this.#top ?? {}, testsOf(path)) ?? undefined;
  }

  textAt(...path: Path): string | undefined {
    const value = this.at(...path);
    return value === undefined || typeof value === "object" ? undefined : String(value);
  }

  keywordAt(...path: Path): string | undefined {
    return this.textAt(...path)
      ?.trim()
      .toLowerCase();
  }

  /** Whether a field is given, and is not `false`. */
  isOn(...path: Path): boolean {
    return this.at(...path) !== undefined && this.keywordAt(...path) !== "false";
  }

  get timeZone(): TimeZone | undefined {
    return TimeZone.named(this.textAt("timeZone")?.trim() ?? "");
  }

  namesAt(...path: Path): string[] {
    const value = this.at(...path);
    return typeof value === "object" && value ? Object.keys(value) : [];
  }

  with(path: Path, value: unknown): Rules {
    const text = withField(this.text, testsOf(path), value);
    if (text === undefined) throw inputError(UNREADABLE_RULES);
    return new Rules(this.path, text, this.etag);
  }

  /** The edits whose fields somebody else has meanwhile set to a different value. */
  conflictsWith(edits: readonly Edit[]): Edit[] {
    return edits.filter(({ path, before, value }) => ![before, value].some((each) => isSame(each, this.at(...path))));
  }

  edited(edits: readonly Edit[]): Rules {
    // Removals go last, or one could take an object away that another edit is about to fill.
    const ordered = edits.toSorted((a, b) => Number(a.value === undefined) - Number(b.value === undefined));
    return ordered.reduce<Rules>((rules, { path, value }) => rules.with(path, value), this);
  }

  get change(): Change {
    return { path: this.path, bytes: utf8(this.text), etag: this.etag };
  }
}
