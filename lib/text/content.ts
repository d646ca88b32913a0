/**
 * A file's bytes, or only a hash: it is over a limit and so was never held in memory, or it is `unreadable` for that
 * reason. Without a `code` for the problem, it could not be unpacked.
 */
export type Content = Uint8Array | { sha256: string; unreadable?: string; code?: string };
