import type { Game } from "../engine/game.js";
import type { Content } from "../text/content.js";
import { MAX_MOVES_BYTES, MIB } from "../text/limits.js";
import { isError } from "../text/problems.js";
import { Recent } from "../text/recent.js";
import { type AnswerTest, answerTestOf } from "./config/answers.js";
import { type LoadedConfig, loadConfig } from "./config/config.js";
import type { ProgramRules } from "./config/readers.js";
import { Archive, type ArchiveListing } from "./entries/archive.js";
import { placeInExport } from "./entries/gradescope.js";
import type { Submissions } from "./entries/gradescope-metadata.js";
import type { Entry, Inventory, Submitted, Trial, Unplaced } from "./entries/inventory.js";
import { inventoryOn, isOwnSettings, placeOn } from "./entries/own-inventory.js";
import {
  nearestSettings,
  type OwnSettings,
  readZippedSettings,
  settingsAmong,
  settingsInZip,
} from "./entries/own-settings.js";
import { withCopiesCounted } from "./entries/placed-by-hand.js";
import { type Origin, Placer } from "./entries/placement.js";
import { withOneSpelling } from "./entries/senders.js";
import { isPart, partReasons } from "./entries/sent-together.js";
import { memberOf, plainFile } from "./entries/submitted.js";
import { type ChallengeFile, type ChallengeFolder, readContent, versionsOf } from "./folder/files.js";
import { findLevels, isConfig, isSubmission, type LevelFiles } from "./folder/layout.js";
import { foldersAbove, splitAtZip, zipFolderError } from "./folder/paths.js";
import { type Outcome, tryOnLevels } from "./grade.js";
import { type OpenLevel, openLevel, withoutStrayRange } from "./levels/levels.js";
import { needsLevels, withPars } from "./levels/pars.js";
import { readSettings } from "./levels/settings.js";

/** The rules in `challenge.json` that decide which files are scored, and how. */
interface EntryRules {
  needsProgress: boolean;
  isAnswer?: AnswerTest;
  programs: ReadonlyMap<string, ProgramRules>;
}

/** Caches of what is slow to open. Their keys hold file versions, so a worker may keep them between requests. */
export interface ChallengeCaches {
  /** Each level weighs as much as its settings, in bytes. */
  levels: Recent<OpenLevel>;
  archives: Recent<Archive>;
  entryRules: Recent<EntryRules>;
  gradescopeExports: Recent<Submissions | undefined>;
}

/** The least weight of a cached level, since even a tiny one takes memory once it is read. */
const LEAST_LEVEL_WEIGHT = MIB / 16;

const weightOf = ({ files }: LevelFiles): number =>
  files.reduce((bytes, file) => bytes + file.size, LEAST_LEVEL_WEIGHT);

/** A folder's files are scored one after another, so only the latest folders' settings need to stay open. */
const OWN_SETTINGS_WEIGHT = MIB;

interface InventoryOptions {
  /** The user ids of a Canvas gradebook. */
  listedIds?: ReadonlySet<string>;
  /** Lists a zip's files, for a caller that has cached the listing. */
  list?(zip: ChallengeFile): Promise<ArchiveListing>;
  /** For a caller that may know what a misnamed file does without playing it. `key` changes with the files involved. */
  trials?(key: string, play: () => Promise<Trial[]>): Promise<Trial[]>;
}

/** A challenge folder, interpreted: its levels, its rules, and whose entry each file is. */
export class Challenge {
  readonly levels: LevelFiles[];
  /** Places a file by its path alone. Entries are placed by `#placerOfFiles`, which also applies `answers`. */
  readonly placer: Placer;
  /** Whether the challenge is in the service's store, where whatever an earlier release accepted must still open. */
  protected readonly isStored: boolean = false;
  readonly #caches: ChallengeCaches;
  readonly #openSettings = new Recent<OpenLevel>(OWN_SETTINGS_WEIGHT);
  readonly #zippedSettings = new WeakMap<ArchiveListing, Map<string, OwnSettings>>();
  #listedSettings?: Map<string, OwnSettings>;
  #filesPlacer?: Promise<Placer>;
  #byPath?: Map<string, ChallengeFile>;

  constructor(
    readonly folder: ChallengeFolder,
    readonly games: readonly Game[],
    caches?: ChallengeCaches,
  ) {
    this.levels = findLevels(folder.files);
    this.placer = new Placer(this.levels);
    this.#caches = caches ?? {
      levels: new Recent(Number.MAX_SAFE_INTEGER),
      archives: new Recent(1),
      entryRules: new Recent(1),
      gradescopeExports: new Recent(1),
    };
  }

  get levelIds(): string[] {
    return this.levels.map(({ id }) => id);
  }

  filesOf(id: string): LevelFiles {
    const level = this.levels.find((each) => each.id === id);
    if (!level) throw new RangeError(`${this.folder.name} has no level ${id}.`);
    return level;
  }

  async level(id: string): Promise<OpenLevel> {
    const level = this.filesOf(id);
    const program = (await this.#entryRules()).programs.get(id);
    const key = JSON.stringify([this.folder.name, level.path, level.duplicates, versionsOf(level.files), program]);
    const read = () => readSettings(level, this.folder.read);
    const open = async () => withoutStrayRange(await openLevel(level, read, this.games, program), level);
    return this.#caches.levels.get(key, open, weightOf(level));
  }

  /** The level that an entry is played on. */
  levelOf({ level, settings }: Pick<Entry, "level" | "settings">): Promise<OpenLevel> {
    if (!settings) return this.level(level);
    const { zip } = settings;
    const read = async () =>
      zip ? readZippedSettings(settings, zip, await this.archive(zip)) : readSettings(settings, this.folder.read);
    // The size of zipped settings is not known yet, so they take the whole cache.
    const weight = zip ? OWN_SETTINGS_WEIGHT : weightOf(settings);
    return this.#openSettings.get(settings.path, () => openLevel(settings, read, this.games), weight);
  }

  async openLevels(): Promise<OpenLevel[]> {
    const levels: OpenLevel[] = [];
    for (const id of this.levelIds) levels.push(await this.level(id));
    return levels;
  }

  /** `challenge.json` as it is written. Under `efficiency` it may lack pars, or have wrong ones. */
  writtenConfig(): Promise<LoadedConfig> {
    return loadConfig(this.folder, this.levelIds, this.isStored);
  }

  /** `challenge.json`, checked against the levels and with every par that marking needs. That may take a search. */
  async config(): Promise<LoadedConfig> {
    const written = await this.writtenConfig();
    if (!written.bestEffort || !needsLevels(written.bestEffort)) return written;
    const { config, problems: parProblems } = withPars(written.bestEffort, await this.openLevels());
    const problems = [...written.problems, ...parProblems];
    return { config: problems.some(isError) ? undefined : config, bestEffort: config, problems };
  }

  /** Whether entries must be scored with their progress. */
  async needsProgress(): Promise<boolean> {
    return (await this.#entryRules()).needsProgress;
  }

  #entryRules(): Promise<EntryRules> {
    const file = this.folder.files.find(({ path }) => isConfig(path));
    const key = JSON.stringify([this.folder.name, file?.etag, this.levelIds]);
    return this.#caches.entryRules.get(key, async () => {
      // A mistake elsewhere in the file must not have everything scored again, so the fields are taken as they stand.
      const { partial = 0, answers, programs = new Map() } = (await this.writtenConfig()).bestEffort ?? {};
      return { needsProgress: partial > 0, isAnswer: answers && answerTestOf(answers), programs };
    });
  }

  async #placerOfFiles(listedIds?: ReadonlySet<string>): Promise<Placer> {
    const { isAnswer, programs } = await this.#entryRules();
    return new Placer(this.levels, listedIds, isAnswer, new Set(programs.keys()));
  }

  archive(zip: ChallengeFile): Promise<Archive> {
    const key = JSON.stringify([this.folder.name, zip.path, zip.etag]);
    return this.#caches.archives.get(key, () => Archive.open(zip, this.folder.read));
  }

  /** Every file besides the challenge's own, with those in zips. */
  async submitted(placer: Placer, list: Required<InventoryOptions>["list"]): Promise<Submitted[]> {
    const submitted: Submitted[] = [];
    for (const file of this.folder.files.filter(({ path }) => isSubmission(path))) {
      const listing = this.#holdsEntries(file) ? await list(file) : undefined;
      if (!listing || listing.error) submitted.push(plainFile(file, listing?.error));
      if (!listing) continue;
      const names = listing.members.map(({ name }) => name);
      for (const member of listing.members) submitted.push(memberOf(file, member, placer.wrapperDepth(names)));
    }
    return submitted;
  }

  /** Lists every submitted file, those in zips too, as an entry or with the reason why it is skipped. */
  async inventory({
    listedIds,
    list = async (zip) => (await this.archive(zip)).list(),
    trials = (_key, play) => play(),
  }: InventoryOptions = {}): Promise<Inventory> {
    const placer = await this.#placerOfFiles(listedIds);
    const isLevelless = this.levels.length === 0;
    const ownSettings = settingsAmong(isLevelless ? this.folder.files : []);
    const submitted = await this.submitted(placer, async (file) => {
      const listing = await list(file);
      for (const [folder, settings] of isLevelless ? settingsInZip(file, listing.members) : [])
        ownSettings.set(folder, settings);
      return listing;
    });
    if (ownSettings.size > 0) return inventoryOn(ownSettings, submitted, placer);
    const found: (Entry | Unplaced)[] = [];
    const reasons = await partReasons(this, placer, submitted);
    for (const each of submitted) {
      const reason = each.error ? undefined : reasons.get(each.path);
      if (reason) found.push({ path: each.path, file: each.file, reason, isGradedElsewhere: true });
      else found.push(await this.#place(placer, each));
    }
    for (const file of found)
      if (file.level === undefined && file.isMisnamed) file.trials = await this.#trialsOf(file, trials);
    return withCopiesCounted(withOneSpelling(found), (submitted) => this.read(submitted));
  }

  /** The entry at one path, as `inventory` would give it. `file` is the file at that path, or the zip that holds it. */
  async entryAt(path: string, file: ChallengeFile): Promise<Entry | undefined> {
    const { inner } = splitAtZip(path);
    if (!isSubmission(file.path) || this.#holdsEntries(file) !== (inner !== undefined)) return undefined;
    const archive = inner === undefined ? undefined : await this.archive(file);
    const member = await archive?.member(inner ?? "");
    const placer = await this.usualPlacer();
    const submitted = archive
      ? member && memberOf(file, member, placer.wrapperDepth(archive.outerNames))
      : plainFile(file);
    if (!submitted) return undefined;
    if (this.levels.length === 0 && isOwnSettings(submitted)) return undefined;
    const found =
      this.levels.length === 0
        ? placeOn(await this.settingsFor(path, archive && { zip: file, archive }), submitted, placer)
        : await this.#place(placer, submitted);
    if (found.level === undefined) return undefined;
    return placer.programLevels.has(found.level) && (await isPart(this, found)) ? undefined : found;
  }

  async filesStartingWith(prefix: string): Promise<readonly ChallengeFile[]> {
    return this.folder.files.filter(({ path }) => path.startsWith(prefix));
  }

  /** The placer of entries, when no gradebook lists the users. */
  usualPlacer(): Promise<Placer> {
    this.#filesPlacer ??= this.#placerOfFiles();
    return this.#filesPlacer;
  }

  /** The settings that a path is played on, in a challenge with no level. `within` is the zip that holds the path. */
  async settingsFor(path: string, within?: { zip: ChallengeFile; archive: Archive }): Promise<OwnSettings | undefined> {
    if (within) {
      const listing = await within.archive.list();
      const found = this.#zippedSettings.get(listing) ?? settingsInZip(within.zip, listing.members);
      this.#zippedSettings.set(listing, found);
      return nearestSettings(path, found) ?? this.settingsFor(within.zip.path);
    }
    for (const folder of foldersAbove(path).reverse()) {
      const settings = await this.settingsIn(folder);
      if (settings) return settings;
    }
    return undefined;
  }

  protected async settingsIn(folder: string): Promise<OwnSettings | undefined> {
    this.#listedSettings ??= settingsAmong(this.folder.files);
    return this.#listedSettings.get(folder);
  }

  /** Reads a submitted file. It gives nothing for a path that its zip does not hold. */
  async read({ path, file }: Pick<Entry, "path" | "file">): Promise<Content | undefined> {
    if (path === file.path) return readContent(file, MAX_MOVES_BYTES, this.folder.read);
    return (await this.archive(file)).read(path.slice(file.path.length + 1));
  }

  /** For a challenge that runs native programs, an entry's result where the running has settled it. */
  knownOutcome?(entry: Entry): Outcome | undefined;

  protected async fileAt(path: string): Promise<ChallengeFile | undefined> {
    this.#byPath ??= new Map(this.folder.files.map((file) => [file.path, file]));
    return this.#byPath.get(path);
  }

  async #trialsOf(
    { path, file, sender }: Unplaced,
    remembered: Required<InventoryOptions>["trials"],
  ): Promise<Trial[]> {
    const withProgress = await this.needsProgress();
    const versions = versionsOf([file, ...this.levels.flatMap(({ files }) => files)]);
    return remembered(JSON.stringify([this.folder.name, path, sender, versions, withProgress]), async () => {
      const content = await this.read({ path, file });
      return sender && content
        ? tryOnLevels({ path, file, sender }, content, await this.openLevels(), withProgress)
        : [];
    });
  }

  async #place(placer: Placer, submitted: Submitted): Promise<Entry | Unplaced> {
    const { path, file, wrapperDepth, error } = submitted;
    return { path, file, ...placer.place(path, wrapperDepth, error, await this.statedOrigin(submitted)) };
  }

  /** Whose file it is, where a Gradescope export's metadata says so. */
  async statedOrigin({ path, file, wrapperDepth }: Submitted): Promise<Origin | undefined> {
    const exported = placeInExport(path, wrapperDepth);
    const submissions =
      exported && (await this.#submissionsIn(exported.metadata, path === file.path ? undefined : file));
    return submissions && { sender: submissions(exported.submission), below: exported.below };
  }

  async #submissionsIn(path: string, zip?: ChallengeFile): Promise<Submissions | undefined> {
    const file = zip ?? (await this.fileAt(path));
    if (!file) return undefined;
    return this.#caches.gradescopeExports.get(JSON.stringify([this.folder.name, path, file.etag]), async () => {
      const content = file.error ? { sha256: "", unreadable: file.error } : await this.read({ path, file });
      return content && (await import("./entries/gradescope-metadata.js")).readSubmissions(content);
    });
  }

  #holdsEntries(file: ChallengeFile): boolean {
    return this.placer.opens(file.path) && !file.error && !zipFolderError(file.path);
  }
}
