import { isUtf8 } from "node:buffer";
import yauzl from "yauzl";

const UTF8_FLAG = 0x800;

/** UTF-8, which macOS writes without saying so, or else code page 437. Some Windows tools write backslashes. */
export function decodeName(raw: Buffer, extraFields: yauzl.ExtraField[] = []): string {
  return yauzl.getFileNameLowLevel(isUtf8(raw) ? UTF8_FLAG : 0, raw, extraFields, false).replace(/^(?:\.\/)+/, "");
}
