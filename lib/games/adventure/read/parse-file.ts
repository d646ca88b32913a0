import { JsonParser } from "../../../formats/json/parser.js";
import type { JsonValue } from "../../../formats/json/value.js";
import { kindByOpening } from "../../../text/binary-kinds.js";
import { notTextMessage, unfenced, withoutBom } from "../../../text/decode.js";
import type { Place, Problems } from "../../../text/problems.js";
import { TextFile } from "../../../text/text-file.js";
import { printable, shortened } from "../../../text/wording.js";

const DIALECT = { refuseComments: true, acceptRawTabs: true, warnOfTrailingCommas: true };

/** Every problem of a file repeats its path, which a world document can make megabytes long. */
export const shownPath = (path: string): string => printable(shortened(path, 800));

/** One of a world's files, whose every problem starts with its path. `placeAt` gives its places as they were written. */
class NamedText extends TextFile {
  constructor(
    private readonly path: string,
    text: string,
    problems: Problems,
    override readonly placeAt: (offset: number) => Place,
  ) {
    super(text, problems);
  }

  override error(offset: number, code: string, message: string): undefined {
    return super.error(offset, code, `${this.path}: ${message}`);
  }

  override warn(offset: number, code: string, message: string): void {
    super.warn(offset, code, `${this.path}: ${message}`);
  }
}

/** A file with its line breaks deleted, as the format demands, whose problems still have their true lines. */
function joinedText(path: string, text: string, problems: Problems): TextFile {
  const asWritten = new TextFile(text, problems);
  let found = { joined: 0, written: 0 };
  return new NamedText(path, text.replace(/[\r\n]+/g, ""), problems, (offset) => {
    let { joined, written } = offset >= found.joined ? found : { joined: 0, written: 0 };
    for (; written < text.length; written++) {
      if (text[written] !== "\r" && text[written] !== "\n" && joined++ === offset) break;
    }
    found = { joined: offset, written };
    return { path, ...asWritten.placeAt(written) };
  });
}

function binaryKindOf(text: string): string | undefined {
  const start = Uint8Array.from(text.slice(0, 64), (character) => Math.min(character.charCodeAt(0), 0xff));
  return kindByOpening(start);
}

function parseText(path: string, text: string, problems: Problems): JsonValue | undefined {
  const file = joinedText(path, unfenced(withoutBom(text)), problems);
  const kind = binaryKindOf(text);
  if (kind) return file.error(0, "not-text", notTextMessage(kind));
  const parser = new JsonParser(file, DIALECT);
  if (parser.atEnd) return file.error(0, "empty-file", "The file is empty, but must hold a JSON object.");
  const value = parser.next();
  if (value && !parser.atEnd)
    file.warn(parser.offset, "trailing-text", "The text after the closing brace was skipped.");
  return value;
}

/** The JSON of one file of a world document, which holds either the file's text or the JSON itself. */
export function parseFile(path: string, value: JsonValue): JsonValue | undefined {
  const { file } = value;
  if (value.kind === "string") return parseText(shownPath(path), value.text, file.problems);
  return value.asTopOf(new NamedText(shownPath(path), file.text, file.problems, (offset) => file.placeAt(offset)));
}
