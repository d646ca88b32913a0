import { decode } from "../../lib/text/decode.js";
import { MIB } from "../../lib/text/limits.js";
import { quote, shortened } from "../../lib/text/wording.js";
import { MAX_FILE_BYTES, slip } from "../online/client.js";
import { bytesOfFile, utf8 } from "../shared/bytes.js";

type Bytes = Uint8Array<ArrayBuffer>;

interface Chosen {
  file: File;
  /** As they were when it was chosen. Missing if it could not be read. */
  bytes?: Bytes;
}

/** Typed text, or a chosen file, whose bytes are sent as they are. */
export type Draft = string | Chosen;

const read = async (file: File): Promise<Bytes | undefined> =>
  file.size > MAX_FILE_BYTES ? undefined : bytesOfFile(file).catch(() => undefined);

export const choose = async (file: File): Promise<Chosen> => ({ file, bytes: await read(file) });

/** After an edit a browser may refuse the file, or cut it to its old length, so it has to be chosen again. */
export async function bytesOf(draft: Draft): Promise<Bytes> {
  if (typeof draft === "string") return utf8(draft);
  const { file, bytes } = draft;
  const refusal = (why: string) => slip(`${quote(file.name)} ${why}`);
  if (file.size > MAX_FILE_BYTES) throw refusal(`is over the limit of ${MAX_FILE_BYTES / MIB} MiB. Nothing was sent.`);
  if (!bytes) throw refusal("cannot be read. Nothing was sent. Choose it again.");
  const latest = await read(file);
  if (latest?.length === bytes.length && latest.every((byte, index) => byte === bytes[index])) return bytes;
  throw refusal("has changed since you chose it. Nothing was sent. Choose it again to send the new version.");
}

export function textOf(bytes: Uint8Array, most: number): string {
  const decoded = decode(bytes);
  return "text" in decoded ? shortened(decoded.text, most) : `This appears to be ${decoded.kind}.`;
}
