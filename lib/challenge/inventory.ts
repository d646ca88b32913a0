import type { ArchiveListing } from "./archive.js";
import type { ChallengeFile } from "./files.js";
import { isConfig, levelAt } from "./layout.js";
import type { Sender } from "./lms.js";
import { zipFolderFault } from "./paths.js";
import { type ReadSubmitted, withCopiesCounted } from "./placed-by-hand.js";
import type { Placement, Placer } from "./placement.js";
import type { Guess } from "./renames.js";

/** A file that answers a level. */
export interface Placed {
  path: string;
  sender: Sender;
  level: string;
  guess?: Guess;
  /** Set when a copy that the organiser placed counts instead. */
  isCopied?: true;
}

export interface Entry extends Placed {
  /** The entry itself, or the zip that holds it. */
  file: ChallengeFile;
}

export interface Skipped {
  path: string;
  reason: string;
  /** Set when the file may be this entrant's missing answer. */
  sender?: Sender;
  /** Set when there is nothing wrong with the file itself. */
  isLevelsFault?: true;
}

/** Whether a file answers no level for a cause of its own, and may be an entrant's missing answer. */
export const isUnmatched = ({ sender, isLevelsFault }: Skipped): boolean => sender !== undefined && !isLevelsFault;

export interface Inventory {
  entries: Entry[];
  skipped: Skipped[];
}

/** Whether a file is something other than the challenge's own settings. */
export const isSubmission = (path: string): boolean => !isConfig(path) && !levelAt(path);

export const holdsEntries = (file: ChallengeFile, placer: Placer): boolean =>
  placer.opens(file.path) && isSubmission(file.path) && !file.fault && !zipFolderFault(file.path);

/** Accounts for every submitted file, in zips too, as an entry or with the reason why it is none. */
export async function takeInventory(
  files: readonly ChallengeFile[],
  placer: Placer,
  listArchive: (file: ChallengeFile) => Promise<ArchiveListing>,
  read: ReadSubmitted = async () => undefined,
): Promise<Inventory> {
  const inventory: Parameters<typeof withCopiesCounted>[0] = { entries: [], skipped: [] };
  const add = (path: string, file: ChallengeFile, placement: Placement) => {
    if (placement.level === undefined) inventory.skipped.push({ path, file, ...placement });
    else inventory.entries.push({ path, file, ...placement });
  };
  for (const file of files) {
    if (!isSubmission(file.path)) continue;
    const listing = holdsEntries(file, placer) ? await listArchive(file) : undefined;
    if (!listing || listing.fault) {
      add(file.path, file, placer.place(file.path, 0, listing?.fault ?? file.fault ?? zipFolderFault(file.path)));
      continue;
    }
    const wrapperDepth = placer.wrapperDepth(listing.members.map(({ name }) => name));
    for (const { name, fault } of listing.members) {
      const path = `${file.path}/${name}`;
      add(path, file, placer.place(path, wrapperDepth, fault));
    }
  }
  return withCopiesCounted(inventory, read);
}
