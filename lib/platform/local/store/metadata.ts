import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { digestOf } from "../../../service/store/keys.js";
import type { Metadata } from "../../../service/store/ports.js";
import { ignoreMissing, OWN_FOLDER } from "./paths.js";
import type { FolderWriter } from "./writer.js";

/**
 * Metadata, in a sidecar file for each key and content. Bytes that the store did not write find no sidecar,
 * so neither a crash nor an edit by hand can pair them with another version's metadata.
 */
export class FolderMetadata {
  constructor(private readonly writer: FolderWriter) {}

  async read(key: string, etag: string): Promise<Metadata | undefined> {
    const text = await readFile(this.#pathOf(key, etag), "utf8").catch(ignoreMissing);
    try {
      return text === undefined ? undefined : JSON.parse(text);
    } catch {
      // A damaged sidecar counts as none, so its report is written again.
      return undefined;
    }
  }

  write(key: string, etag: string, metadata: Metadata = {}): Promise<void> {
    if (Object.keys(metadata).length === 0) return this.remove(key, etag);
    return this.writer.replace(this.#pathOf(key, etag), Buffer.from(JSON.stringify(metadata)));
  }

  remove(key: string, etag: string): Promise<void> {
    return this.writer.remove(this.#pathOf(key, etag));
  }

  #pathOf(key: string, etag: string): string {
    const name = digestOf(`${etag} ${key}`);
    return join(this.writer.root, OWN_FOLDER, "metadata", name.slice(0, 2), `${name}.json`);
  }
}
