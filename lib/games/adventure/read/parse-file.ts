import { JsonParser } from "../../../formats/json/parser.js";
import type { JsonValue } from "../../../formats/json/value.js";
import { kindBySignature, kindWithoutSignature } from "../../../text/binary-kinds.js";
import { unfenced } from "../../../text/decode.js";
import type { Place, Problems } from "../../../text/problems.js";
import { TextFile } from "../../../text/text-file.js";
import { printable, shortened } from "../../../text/wording.js";

const DIALECT = { refuseComments: true, acceptRawTabs: true, warnOfTrailingCommas: true };

/** Every problem of a file repeats its path, which a world document can make megabytes long. */
export const shownPath = (path: string): string => printable(shortened(path, 800));

/** One of a world's files, whose every problem starts with its path. */
abstract class NamedText extends TextFile {
  protected readonly path: string;

  constructor(path: string, text: string, problems: Problems) {
    super(text, problems);
    this.path = shownPath(path);
  }

  override error(offset: number, code: string, message: string): undefined {
    return super.error(offset, code, `${this.path}: ${message}`);
  }

  override warn(offset: number, code: string, message: string): void {
    super.warn(offset, code, `${this.path}: ${message}`);
  }
}

/** A file that the world document holds as parsed JSON, so that its places are the document's. */
class InlineText extends NamedText {
  constructor(
    path: string,
    private readonly document: TextFile,
  ) {
    super(path, document.text, document.problems);
  }

  override placeAt(offset: number): Place {
    return this.document.placeAt(offset);
  }
}

/** A file with its line breaks deleted, as the format demands, whose problems still have their true lines. */
class JoinedText extends NamedText {
  readonly #written: TextFile;
  #found = { joined: 0, written: 0 };

  constructor(path: string, text: string, problems: Problems) {
    super(path, text.replace(/[\r\n]+/g, ""), problems);
    this.#written = new TextFile(text, problems);
  }

  override placeAt(offset: number): Place {
    const { text } = this.#written;
    let { joined, written } = offset >= this.#found.joined ? this.#found : { joined: 0, written: 0 };
    for (; written < text.length; written++) {
      if (text[written] !== "\r" && text[written] !== "\n" && joined++ === offset) break;
    }
    this.#found = { joined: offset, written };
    return { path: this.path, ...this.#written.placeAt(written) };
  }
}

function binaryKindOf(text: string): string | undefined {
  const start = Uint8Array.from(text.slice(0, 64), (character) => Math.min(character.charCodeAt(0), 0xff));
  return kindBySignature(start) ?? (start.subarray(0, 2).includes(0) ? kindWithoutSignature(start) : undefined);
}

function parseText(path: string, text: string, problems: Problems): JsonValue | undefined {
  const file = new JoinedText(path, unfenced(text.replace(/^\ufeff+/, "")), problems);
  const kind = binaryKindOf(text);
  if (kind) return file.error(0, "not-text", `This file appears to be ${kind}. Save it as plain text (UTF-8).`);
  const parser = new JsonParser(file, DIALECT);
  if (parser.atEnd) return file.error(0, "empty-file", "The file is empty, but must hold a JSON object.");
  const value = parser.next();
  if (value && !parser.atEnd)
    file.warn(parser.offset, "trailing-text", "The text after the closing brace was skipped.");
  return value;
}

/** The JSON of one file of a world document, which holds either the file's text or the JSON itself. */
export const parseFile = (path: string, value: JsonValue): JsonValue | undefined =>
  value.kind === "string"
    ? parseText(path, value.text, value.file.problems)
    : value.asTopOf(new InlineText(path, value.file));
