import type { Game } from "../../engine/game.js";
import type { Report } from "../../engine/report/report.js";
import type { ProgramRunner } from "../../programs/runner.js";
import type { BulkJob, Job, ProgramJob, StandingsTask } from "./messages.js";

export interface StoredObject {
  key: string;
  size: number;
  /** Opaque. It changes when the bytes do, and may return to an earlier value when they do. */
  etag: string;
  /** Why a listed object cannot be read. Only a folder can hold such a thing, such as a symbolic link. */
  error?: string;
}

/** Lower-case ASCII names and ASCII values, as S3's headers require. */
export type Metadata = Record<string, string>;

export interface ObjectHead extends StoredObject {
  metadata: Metadata;
}

/** `size` is that of the whole object, and `etag` that of the version the bytes came from. */
export interface ObjectBody extends ObjectHead {
  bytes: Uint8Array;
}

/** From `start` up to but not including `end`. Whatever lies past the object's end is left out. */
export interface ByteRange {
  start: number;
  end: number;
}

export interface Precondition {
  /** The ETag that the key must still have. If it has another or none, the call rejects with `StaleWrite`. */
  ifMatch?: string;
}

export class StaleWrite extends Error {
  override name = "StaleWrite";
}

/** By name, since an error that has come from another thread has lost its class. */
export const isStaleWrite = (error: unknown): boolean => error instanceof Error && error.name === "StaleWrite";

export interface WriteOptions {
  contentType?: string;
  metadata?: Metadata;
}

export interface Children {
  files: StoredObject[];
  /** Whole prefixes, each ending in a slash. */
  folders: string[];
}

/**
 * A bucket or a folder. A write is atomic, and durable once it resolves unless it `isRebuildable`.
 * Only outages and failed preconditions reject.
 */
export interface Store {
  head(key: string): Promise<ObjectHead | undefined>;
  get(key: string, range?: ByteRange): Promise<ObjectBody | undefined>;
  put(key: string, bytes: Uint8Array, options?: WriteOptions & Precondition): Promise<void>;
  /** Writes only if the key is free. False means that it was taken, or that another writer got in the way. */
  create(key: string, bytes: Uint8Array, options?: WriteOptions): Promise<boolean>;
  /** Without a precondition, deleting a missing key succeeds. */
  delete(key: string, precondition?: Precondition): Promise<void>;
  /**
   * Every file at any depth under a prefix that ends in a slash, in UTF-8 byte order. Folder markers are left out.
   * `splitAt` never changes the result. A store may list the ranges between those keys in parallel.
   */
  list(prefix: string, splitAt?: readonly string[]): Promise<StoredObject[]>;
  /**
   * The same, one level deep. `stems` are in lower case. Given them, a store may leave out of a long listing the names
   * that start with none of them in any letter case.
   */
  listChildren(prefix: string, stems?: readonly string[]): Promise<Children>;
}

/** Whether a write failed because the disk or the quota is full. */
export const isFullDisk = (error: unknown): boolean =>
  ["ENOSPC", "EDQUOT", "EFBIG"].includes((error as NodeJS.ErrnoException)?.code ?? "");

/** Delivery is at least once, in any order. */
export interface Queue<Message> {
  /** Only jobs can be delayed. */
  send(messages: readonly Message[], delaySeconds?: number): Promise<void>;
}

/** Sends `program` jobs to a queue of their own, so that no moves file waits for them. */
export const withProgramQueue = (others: Queue<Job>, programs: Queue<ProgramJob>): Queue<Job> => ({
  async send(jobs, delaySeconds) {
    await others.send(
      jobs.filter(({ kind }) => kind !== "program"),
      delaySeconds,
    );
    await programs.send(jobs.filter((job) => job.kind === "program"));
  },
});

/** Carries a report from intake to `score`, by its input hash. It may forget one, and the entry is then played again. */
export interface Handover {
  keep(inputHash: string, report: Report): Promise<void>;
  find(inputHash: string): Promise<Report | undefined>;
}

/** Where challenges are kept, and what they can be played with. */
export interface Dependencies {
  store: Store;
  games: readonly Game[];
  /** Set only where intake and `score` share a process. On AWS it would let the API's function decide a grade. */
  handover?: Handover;
}

export interface Pacing {
  /** How long a sweep waits after a level changes, so that levels uploaded together cause one rescore. */
  secondsBeforeSweep: number;
  now(): number;
}

export const nowOn = ({ pacing }: Platform): number => pacing?.now?.() ?? Date.now();

/** What the workers run on. */
export interface Platform extends Dependencies {
  jobs: Queue<Job>;
  tasks: Queue<StandingsTask>;
  pacing?: Partial<Pacing>;
  /** Only a `program` job uses it. */
  runner?: ProgramRunner;
}

export interface BulkPlatform extends Dependencies {
  jobs: Queue<BulkJob>;
}

/** What a worker knows of the message that it is handling: whether it was tried before, and the time left for it. */
export interface Delivery {
  redelivered: boolean;
  timeLeftMs(): number;
}
