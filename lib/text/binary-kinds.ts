const ARCHIVES: [start: string, kind: string][] = [
  ["\x1f\x8b", "a gzip archive"],
  ["7z\xbc\xaf", "a 7-Zip archive"],
  ["Rar!\x1a", "a RAR archive"],
];

const SIGNATURES: [start: string, kind: string][] = [
  ["%PDF-", "a PDF document"],
  ["{\\rtf", "a rich text (RTF) document"],
  ["\xd0\xcf\x11\xe0", "a Word or Excel document"],
  ["\x89PNG", "a PNG image"],
  ["\xff\xd8\xff", "a JPEG image"],
  ["GIF87a", "a GIF image"],
  ["GIF89a", "a GIF image"],
  ...ARCHIVES,
  ["\xff\xfe\0\0", "UTF-32 text"],
  ["\0\0\xfe\xff", "UTF-32 text"],
];

function opening(bytes: Uint8Array, length: number): string {
  let text = "";
  for (let index = 0; index < Math.min(length, bytes.length); index++)
    text += String.fromCharCode(bytes[index] as number);
  return text;
}

export const ZIP = "a zip archive";

export const isArchive = (kind: string): boolean => kind === ZIP || ARCHIVES.some(([, each]) => each === kind);

/** What a file is, when its first bytes show that it is not plain text. */
export function kindBySignature(bytes: Uint8Array): string | undefined {
  const start = opening(bytes, 8);
  if (start.startsWith("PK\x03\x04") || start.startsWith("PK\x05\x06")) {
    const isDocument = /\[Content_Types\]\.xml|_rels\/\.rels|word\/\w+\.xml|opendocument/.test(opening(bytes, 2000));
    return isDocument ? "a Word, Excel or other office document" : ZIP;
  }
  return SIGNATURES.find(([signature]) => start.startsWith(signature))?.[1];
}

/** What a file with zero bytes in it most likely is. */
export function kindWithZeroBytes(bytes: Uint8Array): string {
  const everyOtherByte = /^(?:[^\0]\0){2,}$|^(?:\0[^\0]){2,}$/;
  return everyOtherByte.test(opening(bytes, 16)) ? "UTF-16 text without a byte-order mark" : "a binary file";
}
