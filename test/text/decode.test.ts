import { Zip, ZipDeflate, zipSync } from "fflate";
import { expect, it } from "vitest";
import { decode, readText } from "../../lib/text/decode.js";
import { Problems } from "../../lib/text/problems.js";

const bytesOf = (text) => Buffer.from(text, "latin1");

function streamedZip(paths) {
  const pieces = [];
  const zip = new Zip((_, piece) => pieces.push(piece));
  for (const path of paths) {
    const member = new ZipDeflate(path);
    zip.add(member);
    member.push(bytesOf("<a/>"), true);
  }
  zip.end();
  return Buffer.concat(pieces);
}

it.each(["", "BM", "MZ", "ZM", "dex\n", "MM", "II", "ID3", "BZh", "PAR1", "set free", "far wide", "aaaaftyp", "PK"])(
  "a text that starts %j is no binary",
  (text) => expect(decode(bytesOf(text))).toEqual({ text, guessed: false }),
);

it.each([
  ["\x80\x93\x81\xe9", { text: "€“\x81é", guessed: true }],
  ["\xef\xbb\xbfcaf\xe9", { text: "café", guessed: true }],
  ["\xef\xbf\xbd", { text: "\ufffd", guessed: false }],
  ["\xff\xfem\0m", { kind: "damaged UTF-16 text" }],
  ["\xfe\xff\xd8\x3d", { kind: "damaged UTF-16 text" }],
  ["\xe9\x01", { kind: "a binary file" }],
])("decodes %j", (bytes, decoded) => expect(decode(bytesOf(bytes))).toEqual(decoded));

it.each([
  [/zip archive/, true, zipSync({ "META-INF/a": bytesOf("a") })],
  [/gzip/, true, bytesOf("\x1f\x8b\x08")],
  [/7-Zip/, true, bytesOf("7z\xbc\xaf\x27\x1c")],
  [/RAR/, true, bytesOf("Rar!\x1a\x07\x01\0")],
  [/office/, undefined, streamedZip(["[Content_Types].xml", "word/document.xml"])],
  [/Word or Excel/, undefined, bytesOf("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1")],
  [/JPEG/, undefined, bytesOf("\xff\xd8\xff\xe0")],
  [/GIF/, undefined, bytesOf("GIF89a")],
])("names %s, whose `archive` is %s", (kind, archive, bytes) => {
  const problems = new Problems("moves");
  readText(bytes, problems);

  expect(problems.list().map((each) => [each.message, each.archive])).toEqual([[expect.stringMatching(kind), archive]]);
});
