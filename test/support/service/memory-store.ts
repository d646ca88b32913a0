import { createHash } from "node:crypto";
import { StaleWrite } from "../../../lib/service/store/ports.js";

function checkVersion(object, ifMatch) {
  if (ifMatch !== undefined && ifMatch !== object?.etag) throw new StaleWrite();
}

/** A store in memory. As in S3, an ETag follows the bytes, so it can come back. */
export class MemoryStore {
  objects = new Map();

  async head(key) {
    const { bytes: _, ...head } = this.objects.get(key) ?? {};
    return this.objects.has(key) ? head : undefined;
  }

  async get(key, range) {
    const object = this.objects.get(key);
    return object && { ...object, bytes: object.bytes.subarray(range?.start, range?.end) };
  }

  async put(key, content, { metadata = {}, ifMatch } = {}) {
    checkVersion(this.objects.get(key), ifMatch);
    const bytes = Buffer.from(content);
    this.objects.set(key, {
      key,
      bytes,
      metadata,
      size: bytes.length,
      etag: createHash("md5").update(bytes).digest("hex"),
    });
  }

  async create(key, bytes, options) {
    if (this.objects.has(key)) return false;
    await MemoryStore.prototype.put.call(this, key, bytes, options);
    return true;
  }

  async delete(key, { ifMatch } = {}) {
    checkVersion(this.objects.get(key), ifMatch);
    this.objects.delete(key);
  }

  async list(prefix) {
    return this.keys(prefix).map((key) => ({
      key,
      size: this.objects.get(key).size,
      etag: this.objects.get(key).etag,
    }));
  }

  async listChildren(prefix) {
    const all = await MemoryStore.prototype.list.call(this, prefix);
    const folderOf = ({ key }) => key.slice(0, key.indexOf("/", prefix.length) + 1);
    return { files: all.filter((file) => !folderOf(file)), folders: [...new Set(all.map(folderOf).filter(Boolean))] };
  }

  keys(prefix = "") {
    return [...this.objects.keys()].filter((key) => key.startsWith(prefix)).sort();
  }

  text(key) {
    return this.objects.get(key)?.bytes.toString();
  }
}
