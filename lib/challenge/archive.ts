import { MAX_MOVES_BYTES, MIB } from "../input/limits.js";
import type { Content } from "../report/judge.js";
import { type ChallengeFile, type ReadFile, readContent } from "./files.js";
import { clutterReason, isZipName, pathFault, splitAtZip, zipFolderFault } from "./paths.js";
import { Recent } from "./recent.js";
import { openZip, unopened, type Zip } from "./zip.js";

/** A file in a zip, or in a zip inside it. With a fault, it cannot be an entry. */
export interface Member {
  name: string;
  fault?: string;
}

export interface ArchiveListing {
  members: Member[];
  fault?: string;
}

const REPLACED = "The zip holds a later file of the same name, which counts instead.";
const TOO_DEEP = "A zip is read inside a zip, but no deeper. Unpack this one first.";

const isInnerZip = (name: string): boolean =>
  isZipName(name) && !clutterReason(name) && !pathFault(name) && !zipFolderFault(name);

const innerFault = (name: string): string | undefined =>
  zipFolderFault(name) ?? (isZipName(name) ? TOO_DEEP : undefined);

/** A zip and the zips directly inside it, seen as one folder. */
export class Archive {
  /** An inner zip has to be held in memory, so only the latest is kept. */
  readonly #inner = new Recent<Zip>(1);
  readonly #innerSizes: number[];
  readonly #innerTotal: number;

  private constructor(private readonly zip: Zip) {
    this.#innerSizes = [...zip.members].filter(([name]) => isInnerZip(name)).map(([, { size }]) => size);
    this.#innerTotal = this.#innerSizes.reduce((total, size) => total + size, 1);
  }

  static async open(file: ChallengeFile, read: ReadFile): Promise<Archive> {
    return new Archive(await openZip(file, read));
  }

  /** The names in the outer zip alone, which costs no unpacking. */
  get outerNames(): string[] {
    return [...this.zip.members.keys()];
  }

  async list(): Promise<ArchiveListing> {
    const members: Member[] = this.zip.replaced.map((name) => ({ name, fault: REPLACED }));
    for (const name of this.zip.members.keys()) {
      const inner = isInnerZip(name) ? await this.#openInner(name) : undefined;
      if (!inner || inner.fault) members.push({ name, fault: inner?.fault ?? zipFolderFault(name) });
      for (const each of inner?.replaced ?? []) members.push({ name: `${name}/${each}`, fault: REPLACED });
      for (const each of inner?.members.keys() ?? [])
        members.push({ name: `${name}/${each}`, fault: innerFault(each) });
    }
    return { members, fault: this.zip.fault };
  }

  /** How to read a member that `list` gives without a fault. */
  async find(name: string): Promise<(() => Promise<Content>) | undefined> {
    const { outer, inner } = splitAtZip(name);
    if (inner === undefined) return isZipName(name) ? undefined : this.zip.members.get(name)?.read;
    if (!isInnerZip(outer) || innerFault(inner)) return undefined;
    return (await this.#openInner(outer)).members.get(inner)?.read;
  }

  #openInner(name: string): Promise<Zip> {
    return this.#inner.get(name, async () => {
      const member = this.zip.members.get(name);
      if (!member) return unopened("There is no such zip.");
      const limit = `too-large: this zip is over the limit of ${MAX_MOVES_BYTES / MIB} MiB for one inside another.`;
      const bytes = member.size > MAX_MOVES_BYTES ? undefined : await member.read();
      if (!(bytes instanceof Uint8Array)) return unopened(bytes?.unreadable ?? limit);
      // Inner zips share the limits, so that many together cannot exceed them by much and one cannot starve the rest.
      const share = Math.max(1 / this.#innerSizes.length, member.size / this.#innerTotal);
      const read: ReadFile = async (_, range) => bytes.subarray(range?.start, range?.end);
      return openZip({ path: name, size: bytes.length, etag: "" }, read, share);
    });
  }
}

/** Reads a file of a challenge, which may lie in a zip. Nothing if the zip cannot give it. */
export async function readSubmitted(
  { path, file }: { path: string; file: ChallengeFile },
  read: ReadFile,
  open: (zip: ChallengeFile) => Promise<Archive>,
): Promise<Content | undefined> {
  if (path === file.path) return readContent(file, MAX_MOVES_BYTES, read);
  return (await (await open(file)).find(path.slice(file.path.length + 1)))?.();
}
