import { decode } from "../../lib/text/decode.js";
import { MIB } from "../../lib/text/limits.js";
import { quote, shortened } from "../../lib/text/wording.js";
import { inputError, MAX_FILE_BYTES } from "../online/client.js";
import { bytesOfFile, utf8 } from "../shared/bytes.js";

type Bytes = Uint8Array<ArrayBuffer>;

export interface ChosenFile {
  file: File;
  /** The file's bytes at the time it was chosen. They are missing if it could not be read. */
  bytes?: Bytes;
}

/** Typed text, or a chosen file, whose bytes are sent as they are. */
export type FileInput = string | ChosenFile;

const read = async (file: File): Promise<Bytes | undefined> =>
  file.size > MAX_FILE_BYTES ? undefined : bytesOfFile(file).catch(() => undefined);

export const choose = async (file: File): Promise<ChosenFile> => ({ file, bytes: await read(file) });

/** The bytes to send. A file that was edited after being chosen is refused, since browsers may then truncate it. */
export async function bytesOf(input: FileInput): Promise<Bytes> {
  if (typeof input === "string") return utf8(input);
  const { file, bytes } = input;
  const refusal = (why: string) => inputError(`${quote(file.name)} ${why}`);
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
