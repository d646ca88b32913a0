import { parse } from "file-type-mime";

export const ZIP = "a zip archive";

const ARCHIVES = { zip: ZIP, gz: "a gzip archive", "7z": "a 7-Zip archive", rar: "a RAR archive" };

/** Only these of the library's answers are believed: it also takes "BM", "MZ" or "ID3" for the start of a binary. */
const KINDS: Record<string, string> = {
  ...ARCHIVES,
  pdf: "a PDF document",
  rtf: "a rich text (RTF) document",
  png: "a PNG image",
  jpg: "a JPEG image",
  gif: "a GIF image",
};

/** What the library does not know. It names a RAR only by a whole mark of version 4 or 5. */
const OTHER_STARTS: [start: string, kind: string][] = [
  ["Rar!\x1a", ARCHIVES.rar],
  ["\xd0\xcf\x11\xe0", "a Word or Excel document"],
  ["\xff\xfe\0\0", "UTF-32 text"],
  ["\0\0\xfe\xff", "UTF-32 text"],
];

/** The library misses office documents that were zipped as a stream, and as archives they would withhold a grade. */
const OFFICE_PARTS = /\[Content_Types\]\.xml|_rels\/\.rels|word\/\w+\.xml|opendocument/;

/** How all of those begin. Most files do not, and need not wait for the library. */
const SIGNATURE_OPENING = /^(?:PK|7z|Ra|%P|GI|\{\\|[^\t\n\r -~])/;

const opening = (bytes: Uint8Array, length: number): string => String.fromCharCode(...bytes.subarray(0, length));

export const isArchive = (kind: string): boolean => Object.values(ARCHIVES).includes(kind);

/** What a file is, when its first bytes show that it is not plain text. */
export function kindBySignature(bytes: Uint8Array): string | undefined {
  if (!SIGNATURE_OPENING.test(String.fromCharCode(bytes[0] ?? 0, bytes[1] ?? 0))) return undefined;
  const kind = KINDS[parse(Uint8Array.from(bytes.subarray(0, 8)).buffer)?.ext ?? ""];
  if (kind === ZIP && OFFICE_PARTS.test(opening(bytes, 2000))) return "a Word, Excel or other office document";
  return kind ?? OTHER_STARTS.find(([start]) => opening(bytes, start.length) === start)?.[1];
}

/** What a file that is no text, and has no signature, most likely is. */
export function kindWithoutSignature(bytes: Uint8Array): string {
  const everyOtherByte = /^(?:[^\0]\0){2,}$|^(?:\0[^\0]){2,}$/;
  return everyOtherByte.test(opening(bytes, 16)) ? "UTF-16 text without a byte-order mark" : "a binary file";
}
