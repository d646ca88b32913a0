import { isMadeByTools, isProgramName } from "../../programs/names.js";
import { listed, quote } from "../../text/wording.js";
import type { AnswerTest } from "../config/answers.js";
import type { LevelFiles } from "../folder/layout.js";
import { LevelNames } from "../folder/names.js";
import { clutterReason, isZipName, partsInLastZip, pathError, splitAtZip, stemOf } from "../folder/paths.js";
import { levelError } from "../levels/levels.js";
import { type Guess, levelsInFileName, withoutCopyMarks } from "./copy-numbers.js";
import { type Download, parseDownloadName, parseMoodleName } from "./download-names.js";
import { isEnvelopePath } from "./envelope.js";
import { type OwnSettings, ownSettingsAt } from "./own-settings.js";
import type { Location } from "./program-files.js";
import { isRuledOut, loginOf, NO_ANSWER } from "./repositories.js";
import type { Sender } from "./senders.js";
import { ONE_PROGRAM, wrapperDepthOf } from "./wrappers.js";

/** The level that a file answers, or why it answers none. With a sender, it may be somebody's missing answer. */
export type Placement =
  | { sender: Sender; level: string; guess?: Guess }
  | { sender?: Sender; level?: undefined; reason: string; isWaitingForLevel?: true; isMisnamed?: true };

export interface Origin {
  sender: Sender;
  /** The folders and the file name below the entrant's own folder. */
  below: string[];
  typed?: boolean;
}

const NO_LEVEL = "There are no settings to play it on yet. Add settings.json, or a file in levels/ for each level.";
const NO_SETTINGS = "There are no settings to play it on yet. Add settings.json to its folder.";
export const NO_ENTRANT =
  "With several levels, a file belongs at entries/<entrant>/<level>.json, and a zip or folder of many entrants' files in batches/.";
export const MADE_BY_TOOLS = "A language's tools made this folder.";
export const TYPED =
  "This answer was typed or linked, not uploaded. Save its moves as a file under entries/<entrant>/.";

const countOddParts = (parts: string[]): number => parts.filter((part) => /^\.{0,2}$/.test(part)).length;

/** Whether a part such as ".." lies above the sender's own folder, so that the file may be somebody else's. */
function mayLeadToAnother(path: string, { sender, below }: Origin): boolean {
  const ownParts = sender.lms || /^entries\//i.test(path) ? below : [];
  return countOddParts(path.split("/")) > countOddParts(ownParts);
}

const plainSender = (name: string): Sender => ({ entrant: name.normalize("NFC"), name: name.normalize("NFC") });

export const isFromCanvas = ({ lms }: Sender): boolean => lms?.startsWith("canvas") === true;

export function byLogin(path: string, origin: Origin | undefined): Origin | undefined {
  if (!origin || origin.sender.lms || origin.below.length === 0 || !path.includes("-submissions")) return origin;
  const parent = path.split("/").at(-origin.below.length - 2);
  return { ...origin, sender: plainSender(loginOf(origin.sender.entrant, parent)) };
}

function originOfDownload({ sender, original, typed }: Download, rest: string[]): Origin {
  return { sender, typed, below: original ? [original, ...rest] : rest };
}

/** Caches the depths, since finding one reads every name in a zip, and a warm worker needs it for each job. */
const wrapperDepths = new WeakMap<readonly string[], { levels: string; depth: number }>();

/** Maps paths to entrants and levels. A file in a zip has the path `<zip's path>/<its own path>`. */
export class Placer {
  readonly #names: LevelNames;
  readonly #levelsKey: string;
  readonly #levelErrors: Map<string, string | undefined>;

  /** `listedIds` are the user ids of a Canvas gradebook. */
  constructor(
    levels: readonly LevelFiles[],
    private readonly listedIds?: ReadonlySet<string>,
    private readonly isAnswer?: AnswerTest,
    readonly programLevels: ReadonlySet<string> = new Set(),
  ) {
    this.#names = new LevelNames(levels.map(({ id }) => id));
    this.#levelsKey = [...this.#names.ids, "", ...programLevels].join("/");
    this.#levelErrors = new Map(levels.map((level) => [level.id, levelError(level)]));
  }

  /** Whether the files in a zip at this path could be entries. */
  opens(path: string): boolean {
    const levelCount = this.#names.ids.length;
    const hasPlace = levelCount === 0 ? !ownSettingsAt(path) : levelCount === 1 || /^(?:entries|batches)\//i.test(path);
    return isZipName(path) && hasPlace && !clutterReason(path) && !pathError(path);
  }

  /** How many outer folders of a batch only wrap the entrants' files. `wrappers.ts` has the rules. */
  wrapperDepth(memberNames: readonly string[]): number {
    const known = wrapperDepths.get(memberNames);
    if (known?.levels === this.#levelsKey) return known.depth;
    const depth = wrapperDepthOf(memberNames, this.#names, this.programLevels.size);
    wrapperDepths.set(memberNames, { levels: this.#levelsKey, depth });
    return depth;
  }

  /** Places one file. `error` is why it cannot be read, if known, and `stated` its origin if metadata gives that. */
  place(path: string, wrapperDepth = 0, error?: string, stated?: Origin): Placement {
    const clutter = clutterReason(path);
    if (clutter) return { reason: clutter };
    const found = stated ?? this.originOf(path, wrapperDepth);
    // Without `answers`, folders keep their names, since overrides may refer to them.
    const origin = this.isAnswer ? byLogin(path, found) : found;
    const renamedClutter = origin?.sender.lms && clutterReason(origin.below.join("/"));
    if (renamedClutter) return { reason: renamedClutter };
    if (this.programLevels.size > 0 && isMadeByTools(origin?.below.join("/") ?? "")) return { reason: MADE_BY_TOOLS };
    if (
      origin &&
      !origin.typed &&
      this.isAnswer &&
      isRuledOut(this.isAnswer, path, origin.below, isFromCanvas(origin.sender))
    )
      return { reason: NO_ANSWER };
    const reason = error ?? pathError(path) ?? (this.#names.ids.length === 0 ? NO_LEVEL : undefined);
    if (!origin || (reason && mayLeadToAnother(path, origin))) return { reason: reason ?? NO_ENTRANT };
    const { sender, typed } = origin;
    if (reason === NO_LEVEL) return { sender, reason, isWaitingForLevel: true };
    if (reason || typed) return { sender, reason: reason ?? TYPED };
    // The API stores an entry under its level's name, so an unknown name means that the level was removed.
    if (isEnvelopePath(path) && this.#names.equalTo(origin.below[0] ?? "") === undefined)
      return {
        sender,
        reason: `Its level ${quote(origin.below[0] ?? "")} is gone.`,
        isWaitingForLevel: true,
        isMisnamed: true,
      };
    const { named, guess } = this.#levelsNamedBy(origin, path);
    const [level, ...others] = named;
    if (level === undefined || others.length > 0)
      return { sender, reason: this.#explainName(level, others), isMisnamed: true };
    const unclear = this.#levelErrors.get(level);
    if (unclear) return { sender, reason: `Its level cannot be played. ${unclear}`, isWaitingForLevel: true };
    return guess ? { sender, level, guess } : { sender, level };
  }

  /** Where a file lies among those that its entrant sent with it. It takes the same arguments as `place`. */
  locate(path: string, wrapperDepth = 0, stated?: Origin): Location | undefined {
    const origin = this.programLevels.size > 0 ? (stated ?? this.originOf(path, wrapperDepth)) : undefined;
    if (!origin || origin.below.length === 0 || isEnvelopePath(path)) return undefined;
    const inZip = partsInLastZip(origin.below);
    const written = inZip.join("/");
    const root = path.slice(0, -written.length);
    // Canvas gives each file of a submission its own number, and numbers a name that it has seen before.
    const isRenamed = isFromCanvas(origin.sender) && !root.endsWith("/");
    return {
      root: isRenamed ? root.replace(/\d+_$/, "") : root,
      name: inZip.length === 1 ? withoutCopyMarks(written, isRenamed) : written,
    };
  }

  /** Places a file in a challenge whose folders bring their own settings. The folder that holds them is the entrant. */
  placeOn(settings: OwnSettings | undefined, path: string, error?: string): Placement {
    const reason = clutterReason(path) ?? error ?? pathError(path);
    if (reason) return { reason };
    // The API took this entry for one of the challenge's levels, so no other settings may judge it.
    if (isEnvelopePath(path)) return { reason: NO_LEVEL };
    if (!settings) return { reason: NO_SETTINGS };
    const below = path.slice(settings.folder.length + 1).split("/");
    if (this.isAnswer && isRuledOut(this.isAnswer, path, below, false)) return { reason: NO_ANSWER };
    const unclear = levelError(settings);
    if (unclear) return { reason: `Its settings cannot be played. ${unclear}` };
    return { sender: plainSender(settings.folder), level: settings.id };
  }

  /** Whose file it is, as far as its path says. */
  originOf(path: string, wrapperDepth: number): Origin | undefined {
    const [top = "", ...rest] = path.split("/");
    if (rest.length > 0 && /^entries$/i.test(top)) return this.#originInEntries(rest);
    const isInBatches = rest.length > 0 && /^batches$/i.test(top);
    if (!isInBatches && this.#names.ids.length !== 1) return undefined;
    // In a batch that is a folder, a zip is one entrant's.
    if (isInBatches && rest.length > 1 && !isZipName(rest[0] ?? "")) return this.#originInBatch(rest.slice(1));
    const { outer, inner } = splitAtZip(path);
    if (inner !== undefined && wrapperDepth === ONE_PROGRAM)
      return this.#originInBatch([isInBatches ? (rest[0] ?? "") : outer, ...inner.split("/")]);
    if (inner !== undefined) return this.#originInBatch(inner.split("/").slice(wrapperDepth));
    return isZipName(path) || this.#names.ids.length !== 1
      ? undefined
      : { sender: plainSender(stemOf(path)), below: [] };
  }

  #originInBatch(all: string[]): Origin | undefined {
    const parts = all.length > 1 && /^entries$/i.test(all[0] ?? "") ? all.slice(1) : all;
    for (const [index, part] of parts.entries()) {
      const isFile = index === parts.length - 1 || isZipName(part);
      const download = index === 0 && isFile ? parseDownloadName(part, this.listedIds) : parseMoodleName(part);
      if (download) return originOfDownload(download, parts.slice(index + 1));
      // What an entrant packed must not be able to pass for somebody else's.
      if (isFile) break;
    }
    return this.#originInEntries(parts);
  }

  #originInEntries([first, ...below]: string[]): Origin | undefined {
    if (first === undefined) return undefined;
    if (isZipName(first)) return { sender: plainSender(stemOf(first)), below };
    if (below.length > 0) return { sender: plainSender(first), below };
    return this.#names.ids.length === 1 || this.#isFreelyNamed(first)
      ? { sender: plainSender(stemOf(first)), below }
      : undefined;
  }

  /** Whether a file is a program for the only level that takes programs. */
  #isFreelyNamed(path: string): boolean {
    return this.programLevels.size === 1 && isProgramName(path);
  }

  /**
   * Finds a file's level: by a folder named after one, else by the file's name, else by the enclosing names, innermost
   * first.
   */
  #levelsNamedBy({ sender, below }: Origin, path: string): { named: readonly string[]; guess?: Guess } {
    if (this.#names.ids.length === 1) return { named: this.#names.ids };
    if (this.#isFreelyNamed(path)) return { named: [...this.programLevels] };
    const folders = below.slice(0, -1).filter((folder) => !isZipName(folder));
    const byFolder = folders.map((folder) => this.#names.equalTo(folder)).find((id) => id !== undefined);
    if (byFolder !== undefined) {
      // A zipped folder may be named after one level and wrap them all. "2" or "b" is more likely an attempt's name.
      const stem = splitAtZip(path).inner === undefined ? "" : stemOf(below.at(-1) ?? "");
      return { named: [(/\p{L}{2}/u.test(stem) && this.#names.equalTo(stem)) || byFolder] };
    }
    for (const [depth, name] of [...below.entries()].reverse()) {
      // Canvas renames only what was uploaded, not what lies in it.
      const found = levelsInFileName(name, this.#names, depth === 0 && isFromCanvas(sender));
      if (found.named.length > 0) return found;
    }
    return { named: [] };
  }

  #explainName(level: string | undefined, others: string[]): string {
    if (level !== undefined) return `Its name fits ${listed([level, ...others].map(quote), "and")}. Name one level.`;
    const { ids } = this.#names;
    const shown = [...ids.slice(0, 10).map(quote), ...(ids.length > 10 ? ["another level"] : [])];
    return `Its name answers no level. Name it after ${listed(shown, "or")}.`;
  }
}
