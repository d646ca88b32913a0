import { Challenge, type ChallengeCaches } from "../../challenge/challenge.js";
import type { Entry } from "../../challenge/entries/inventory.js";
import { type OwnSettings, settingsAmong } from "../../challenge/entries/own-settings.js";
import { membersOf } from "../../challenge/entries/senders.js";
import { programParts } from "../../challenge/entries/sent-together.js";
import { type ChallengeFile, versionsOf } from "../../challenge/folder/files.js";
import { splitAtZip } from "../../challenge/folder/paths.js";
import { gameOfLevel } from "../../challenge/levels/levels.js";
import { READER_VERSION } from "../../engine/moves/read.js";
import { RUNTIME_VERSIONS } from "../../programs/versions.js";
import { identityOf } from "../../text/identity.js";
import { MIB } from "../../text/limits.js";
import { Recent } from "../../text/recent.js";
import {
  FileChanged,
  findFile,
  listFolder,
  listOwnSettings,
  listWhole,
  listWithoutEntries,
  type StoredFolder,
} from "./inbox.js";
import { digestOf } from "./keys.js";
import type { Dependencies, Store } from "./ports.js";
import { WITH_PROGRESS } from "./report-files.js";

const WARM_LEVEL_BYTES = 32 * MIB;

/** What a worker keeps between invocations. */
const warm = new WeakMap<Store, ChallengeCaches & Pick<Dependencies, "games">>();

function cachesOf({ store, games }: Dependencies): ChallengeCaches {
  const known = warm.get(store);
  if (known?.games === games) return known;
  const caches: ChallengeCaches = {
    levels: new Recent(WARM_LEVEL_BYTES),
    archives: new Recent(2),
    entryRules: new Recent(100),
    gradescopeExports: new Recent(2),
  };
  warm.set(store, { ...caches, games });
  return caches;
}

export const rulesVersion = (games: Dependencies["games"]): string =>
  digestOf(JSON.stringify([READER_VERSION, WITH_PROGRESS, games.map(({ id, rules, code }) => [id, rules, code])]));

/** After this many tries the message fails, and the queue delivers it again. */
const MAX_TRIES = 5;

/** Starts some work again when a file changes under it. */
export async function untilUnchanged<Value>(work: () => Promise<Value>): Promise<Value> {
  for (let tries = 1; ; tries++) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof FileChanged) || tries === MAX_TRIES) throw error;
    }
  }
}

type LevelHash = { levelHash: string; isRecipe: boolean; isProgram?: boolean };

function once<Value>(known: Map<string, Value>, key: string, make: () => Value): Value {
  if (!known.has(key)) known.set(key, make());
  return known.get(key) as Value;
}

/** A challenge as one listing of the inbox shows it, and the input hashes that its reports should carry. */
export class StoredChallenge extends Challenge {
  readonly store: Store;
  readonly name: string;
  protected override readonly isStored = true;
  readonly #files = new Map<string, ReturnType<typeof findFile>>();
  readonly #levelHashes = new Map<string, Promise<LevelHash>>();
  readonly #ownSettings = new Map<string, Promise<OwnSettings | undefined>>();
  readonly #folders = new Map<string, Promise<readonly ChallengeFile[]>>();

  #rulesVersion?: string;
  #progressSuffix?: Promise<string>;

  private constructor(
    deps: Dependencies,
    override readonly folder: StoredFolder,
    private readonly isWhole = false,
  ) {
    super(folder, deps.games, cachesOf(deps));
    this.store = deps.store;
    this.name = folder.name;
  }

  /** Lists every file. The files that are `known` from an earlier listing only make that faster. */
  static async whole(deps: Dependencies, name: string, known?: readonly { path: string }[]): Promise<StoredChallenge> {
    return new StoredChallenge(deps, await listWhole(deps.store, name, known), true);
  }

  /** Lists only the levels and `challenge.json`. `find` can still look up a single entry. */
  static async withoutEntries(deps: Dependencies, name: string): Promise<StoredChallenge> {
    return new StoredChallenge(deps, await listWithoutEntries(deps.store, name));
  }

  /** A digest that changes only with the levels' files and the rescore marker. */
  get levelsVersion(): string {
    return digestOf(JSON.stringify([this.folder.marker, versionsOf(this.levels.flatMap(({ files }) => files))]));
  }

  /** The file at a path, or the zip that the path lies in. */
  override fileAt(path: string): ReturnType<typeof findFile> {
    const { outer } = splitAtZip(path);
    return once(this.#files, outer, () => findFile(this.store, this.name, outer));
  }

  protected override settingsIn(folder: string): Promise<OwnSettings | undefined> {
    const find = async () => settingsAmong(await listOwnSettings(this.store, this.name, folder)).get(folder);
    return once(this.#ownSettings, folder, find);
  }

  override async filesStartingWith(prefix: string): Promise<readonly ChallengeFile[]> {
    if (this.isWhole) return super.filesStartingWith(prefix);
    const folder = prefix.replace(/\/?[^/]*$/, "");
    const files = await once(this.#folders, folder, () => listFolder(this.store, this.name, folder));
    return files.filter(({ path }) => path.startsWith(prefix));
  }

  /** The entry at a path, or undefined if there is none, in which case the path should have no report. */
  async find(path: string): Promise<Entry | undefined> {
    const file = await this.fileAt(path);
    return file && this.entryAt(path, file);
  }

  /** A digest of everything that the entry's report is made from. A report with another input hash is outdated. */
  async inputHashOf({
    path,
    level,
    file,
    sender,
    settings,
  }: Pick<Entry, "path" | "level" | "file" | "sender" | "settings">): Promise<string> {
    const { levelHash, isRecipe, isProgram } = settings
      ? this.#hashOfOwn(settings)
      : await once(this.#levelHashes, level, () => this.#hashOfLevel(level));
    const hashWith = (more: unknown) => digestOf(JSON.stringify([levelHash, path, file.etag, more])).slice(0, 32);
    if (isProgram) {
      // A zip's ETag covers all that it holds.
      const parts = path === file.path ? await programParts(this, { path, file }) : [];
      return hashWith(versionsOf(parts.map((part) => part.file)));
    }
    this.#progressSuffix ??= this.needsProgress().then((isNeeded) => (isNeeded ? WITH_PROGRESS : ""));
    return hashWith(isRecipe && membersOf(sender).map(identityOf).join("/")) + (await this.#progressSuffix);
  }

  async takesPrograms(): Promise<boolean> {
    return Boolean((await this.writtenConfig()).bestEffort?.programs.size);
  }

  /** The levels that take programs, each with a digest of all that its entries' reports share. */
  async programLevels(): Promise<Map<string, string>> {
    const found = new Map<string, string>();
    for (const id of this.levelIds) {
      const { levelHash, isProgram } = await once(this.#levelHashes, id, () => this.#hashOfLevel(id));
      if (isProgram) found.set(id, levelHash);
    }
    return found;
  }

  /**
   * It covers the rules of every game, since only opening the settings would tell which is theirs, and a rebuild cannot
   * open every folder's. A recipe needs no entrant here, as that follows from the settings' path.
   */
  #hashOfOwn({ path, files }: OwnSettings): LevelHash {
    this.#rulesVersion ??= rulesVersion(this.games);
    const parts = [this.#rulesVersion, this.folder.marker, path, versionsOf(files)];
    return { levelHash: digestOf(JSON.stringify(parts)), isRecipe: false };
  }

  async #hashOfLevel(id: string): Promise<LevelHash> {
    const { path, duplicates, files } = this.filesOf(id);
    const level = await this.level(id);
    const game = gameOfLevel(level);
    const parts = [
      READER_VERSION,
      game?.id,
      game?.rules,
      game?.code,
      this.folder.marker,
      path,
      duplicates,
      versionsOf(files),
    ];
    if (!level.program) return { levelHash: digestOf(JSON.stringify(parts)), isRecipe: level.recipe !== undefined };
    // Progress is part of a program's report, so one with progress does not serve where none is needed. All the runtimes
    // count, since only opening an entry would tell its language.
    const ofPrograms = [level.program, RUNTIME_VERSIONS, (await this.needsProgress()) && WITH_PROGRESS];
    return { levelHash: digestOf(JSON.stringify([parts, ofPrograms])), isRecipe: false, isProgram: true };
  }
}
