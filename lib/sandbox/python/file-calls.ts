// The calls on files that Emscripten's C library makes. Their flags and layouts are those of its 32-bit musl.

import { posix } from "node:path";
import { HOST_PRICES, type hostFunctions } from "../wasi/host.js";
import { type Entry, Failure, type FileSystem, newFile, newFolder, type RegularFile } from "./files.js";
import type { Machine } from "./machine.js";

const OPEN = { access: 3, writeOnly: 1, create: 64, exclusive: 128, truncate: 512, append: 1024, folder: 65_536 };
const FCNTL = { duplicate: 0, getFlags: 3, duplicateCloseOnExec: 1030 };
const MODES = { file: 0o100_644, folder: 0o040_755, device: 0o010_600 };
const ENTRY_TYPES = { file: 8, folder: 4, device: 1 };
const CURRENT_FOLDER = -100 >>> 0;
const REMOVE_FOLDER = 512;
const MAX_DESCRIPTORS = 256;
const MAX_PATH_BYTES = 1024;
const STAT_BYTES = 96;
const DIRENT_BYTES = 280;

interface OpenFile {
  path: string;
  entry: Entry;
  flags: number;
  position: number;
  /** A folder's entries, as they were when it was first read. */
  listing?: [string, Entry][];
}

export const STREAM_PATHS = ["/dev/stdin", "/dev/stdout", "/dev/stderr"];

const isInput = (entry?: Entry) => entry?.kind === "device" && entry.stream === 0;

/** A call that fails throws a `Failure`. Calls on the standard streams are passed on to `wasi`. */
export function fileCalls(machine: Machine, files: FileSystem, wasi: ReturnType<typeof hostFunctions>, inputSize = 0) {
  const { gauge } = machine;
  const descriptors = new Map<number, OpenFile>(
    STREAM_PATHS.map((path, fd) => [fd, { path, entry: files.get(path), flags: Math.min(fd, 1), position: 0 }]),
  );
  const inodes = new Map<Entry, number>();
  let currentFolder = "/";

  function opened(fd: number): OpenFile {
    const file = descriptors.get(fd);
    if (!file) throw new Failure("EBADF");
    return file;
  }

  function addDescriptor(file: OpenFile, lowest = 0): number {
    let fd = lowest;
    while (descriptors.has(fd)) fd++;
    if (fd >= MAX_DESCRIPTORS) throw new Failure("EMFILE");
    descriptors.set(fd, file);
    return fd;
  }

  function pathAt(address: number, folder = CURRENT_FOLDER): string {
    const name = machine.text(address, MAX_PATH_BYTES);
    if (name === "") throw new Failure("ENOENT");
    const path = posix.resolve(folder === CURRENT_FOLDER ? currentFolder : opened(folder).path, name);
    gauge.charge(HOST_PRICES.stream + (name.length + path.length) * 10 * HOST_PRICES.byte);
    if (path.length >= MAX_PATH_BYTES) throw new Failure("ENAMETOOLONG");
    return path;
  }

  function inodeOf(entry: Entry): bigint {
    const inode = inodes.get(entry) ?? inodes.size + 1;
    inodes.set(entry, inode);
    return BigInt(inode);
  }

  function stat(entry: Entry, result: number): void {
    machine.bytes(result, STAT_BYTES).fill(0);
    const view = machine.view(result, STAT_BYTES);
    view.setUint32(4, MODES[entry.kind], true);
    view.setUint32(8, 1, true);
    view.setUint32(24, entry.kind === "file" ? entry.size : isInput(entry) ? inputSize : 0, true);
    view.setUint32(32, 4096, true);
    view.setBigUint64(88, inodeOf(entry), true);
  }

  function resize(entry: Entry, size: number): void {
    if (entry.kind !== "file" || size < 0) throw new Failure("EINVAL");
    const before = entry.size;
    files.resize(entry, size);
    gauge.charge(Math.abs(size - before));
  }

  function read(file: RegularFile, position: number, target: Uint8Array): number {
    const bytes = file.bytes.subarray(position, Math.min(file.size, position + target.length));
    target.set(bytes);
    return bytes.length;
  }

  function write(file: RegularFile, position: number, source: Uint8Array): number {
    resize(file, Math.max(file.size, position + source.length));
    file.bytes.set(source, position);
    return source.length;
  }

  /** Reads or writes a list of buffers. */
  const transfer = (direction: "fd_read" | "fd_write") => (fd: number, list: number, count: number, result: number) => {
    const file = opened(fd);
    const { entry, flags } = file;
    const isRead = direction === "fd_read";
    if ((flags & OPEN.access) === (isRead ? OPEN.writeOnly : 0)) throw new Failure("EBADF");
    if (entry.kind === "folder") throw new Failure("EISDIR");
    if (entry.kind === "device" && entry.stream !== undefined)
      return wasi[direction](entry.stream, list, count, result);
    if (entry.kind === "file" && !isRead && flags & OPEN.append) file.position = entry.size;
    const start = file.position;
    for (let index = 0; index < count; index++) {
      const pair = machine.view(list + index * 8, 8);
      const buffer = machine.bytes(pair.getUint32(0, true), pair.getUint32(4, true));
      let length = isRead ? 0 : buffer.length;
      if (entry.kind === "file") length = (isRead ? read : write)(entry, file.position, buffer);
      gauge.charge(HOST_PRICES.buffer + length);
      file.position += length;
    }
    machine.view(result, 4).setUint32(0, file.position - start, true);
    return 0;
  };

  const calls = {
    fd_read: transfer("fd_read"),
    fd_write: transfer("fd_write"),
    fd_close: (fd: number) => void (opened(fd) && descriptors.delete(fd)),
    fd_sync: (fd: number) => void opened(fd),
    fd_fdstat_get: (fd: number, result: number) => void (opened(fd) && machine.bytes(result, 24).fill(0)),

    fd_seek(fd: number, offset: bigint, whence: number, result: number) {
      const file = opened(fd);
      if (file.entry.kind === "device") throw new Failure("ESPIPE");
      const origin = [0, file.position, file.entry.kind === "file" ? file.entry.size : 0][whence];
      if (origin === undefined || origin + Number(offset) < 0) throw new Failure("EINVAL");
      file.position = origin + Number(offset);
      machine.view(result, 8).setBigUint64(0, BigInt(file.position), true);
    },

    __syscall_openat(folder: number, name: number, flags: number) {
      const path = pathAt(name, folder);
      const isNew = flags & OPEN.create && (flags & OPEN.exclusive || !files.find(path));
      const entry = isNew ? files.create(path, newFile()) : flags & OPEN.folder ? files.folder(path) : files.get(path);
      if (entry.kind === "folder" && flags & OPEN.access) throw new Failure("EISDIR");
      if (entry.kind === "file" && flags & OPEN.truncate) resize(entry, 0);
      return addDescriptor({ path, entry, flags, position: 0 });
    },

    __syscall_fcntl64(fd: number, command: number, rest: number) {
      const file = opened(fd);
      if (command === FCNTL.duplicate || command === FCNTL.duplicateCloseOnExec)
        return addDescriptor(file, machine.view(rest, 4).getUint32(0, true));
      return command === FCNTL.getFlags ? file.flags : 0;
    },

    __syscall_dup: (fd: number) => addDescriptor(opened(fd)),
    __syscall_dup3(fd: number, target: number) {
      const file = opened(fd);
      descriptors.delete(target);
      return addDescriptor(file, target);
    },

    __syscall_getdents64(fd: number, result: number, length: number) {
      const file = opened(fd);
      if (file.entry.kind !== "folder") throw new Failure("ENOTDIR");
      if (file.position === 0 || !file.listing) file.listing = [...file.entry.entries];
      const next = file.listing.slice(file.position, file.position + Math.floor(length / DIRENT_BYTES));
      gauge.charge((file.position === 0 ? file.listing.length : next.length) * HOST_PRICES.call);
      for (const [index, [name, entry]] of next.entries()) {
        const address = result + index * DIRENT_BYTES;
        const view = machine.view(address, DIRENT_BYTES);
        view.setBigUint64(0, inodeOf(entry), true);
        view.setBigUint64(8, BigInt(++file.position), true);
        view.setUint16(16, DIRENT_BYTES, true);
        view.setUint8(18, ENTRY_TYPES[entry.kind]);
        const nameField = machine.bytes(address + 19, 256).fill(0);
        new TextEncoder().encodeInto(name, nameField.subarray(0, -1));
      }
      return next.length * DIRENT_BYTES;
    },

    __syscall_getcwd(result: number, length: number) {
      const bytes = new TextEncoder().encode(`${currentFolder}\0`);
      if (bytes.length > length) throw new Failure("ERANGE");
      machine.bytes(result, length).set(bytes);
      return bytes.length;
    },

    __syscall_chdir(name: number) {
      const path = pathAt(name);
      files.folder(path);
      currentFolder = path;
    },

    __syscall_unlinkat(folder: number, name: number, flags: number) {
      const path = pathAt(name, folder);
      if (flags & REMOVE_FOLDER) files.folder(path);
      else if (files.get(path).kind === "folder") throw new Failure("EISDIR");
      files.remove(path);
    },

    __syscall_rmdir: (name: number): void => calls.__syscall_unlinkat(CURRENT_FOLDER, name, REMOVE_FOLDER),
    __syscall_mkdirat: (folder: number, name: number) => void files.create(pathAt(name, folder), newFolder()),
    __syscall_renameat: (fromFolder: number, from: number, toFolder: number, to: number) =>
      files.rename(pathAt(from, fromFolder), pathAt(to, toFolder)),
    __syscall_ftruncate64: (fd: number, size: bigint) => resize(opened(fd).entry, Number(size)),
    __syscall_faccessat: (folder: number, name: number) => void files.get(pathAt(name, folder)),
    __syscall_fstat64: (fd: number, result: number) => stat(opened(fd).entry, result),
    __syscall_stat64: (name: number, result: number) => stat(files.get(pathAt(name)), result),
    __syscall_lstat64: (name: number, result: number) => stat(files.get(pathAt(name)), result),
    __syscall_newfstatat: (folder: number, name: number, result: number) =>
      stat(files.get(pathAt(name, folder)), result),

    // Files have no permissions or times, and nothing is a link.
    __syscall_chmod: () => 0,
    __syscall_utimensat: () => 0,
    __syscall_readlinkat() {
      throw new Failure("EINVAL");
    },
  };

  return { calls, isInput: (fd: number) => isInput(descriptors.get(fd)?.entry) };
}
