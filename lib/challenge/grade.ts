import type { Moves } from "../engine/game.js";
import type { Problem } from "../input/problems.js";
import type { Report } from "../report/report.js";
import { Archive, readSubmitted } from "./archive.js";
import { type Config, loadConfig } from "./config.js";
import { unwrap } from "./envelope.js";
import type { ChallengeFile, ReadFile } from "./files.js";
import { type Entry, type Inventory, takeInventory } from "./inventory.js";
import { findLevels, type LevelFiles } from "./layout.js";
import { type OpenLevel, openLevel } from "./levels.js";
import type { ReadSubmitted } from "./placed-by-hand.js";
import { Placer } from "./placement.js";
import { Recent } from "./recent.js";
import { type Summary, summarise } from "./summary.js";
import type { Tally } from "./tally.js";

/** A challenge folder that does not change while it is read. */
export interface Folder {
  name: string;
  files: readonly ChallengeFile[];
  read: ReadFile;
}

export interface Graded {
  entry: Entry;
  /** Missing unless the file is valid. */
  moves?: Moves;
  report: Report;
  summary: Summary;
}

/** A whole challenge, read and graded in one process. */
export class Challenge {
  readonly #archives = new Recent<Archive>(1);

  private constructor(
    private readonly folder: Folder,
    private readonly levelFiles: LevelFiles[],
    readonly levels: OpenLevel[],
    /** Missing when `challenge.json` has an error. */
    readonly config: Config | undefined,
    /** Those of `challenge.json`, then those of the levels. */
    readonly problems: Problem[],
  ) {}

  static async open(folder: Folder): Promise<Challenge> {
    const found = findLevels(folder.files);
    const levels: OpenLevel[] = [];
    for (const level of found) levels.push(await openLevel(level, folder.read));
    const { config, problems } = await loadConfig(
      folder,
      levels.map(({ id }) => id),
    );
    return new Challenge(folder, found, levels, config, [...problems, ...levels.flatMap((level) => level.problems)]);
  }

  /** `listedIds` are the user ids of a Canvas gradebook. */
  takeInventory(listedIds?: ReadonlySet<string>): Promise<Inventory> {
    const list = async (file: ChallengeFile) => (await this.#archive(file)).list();
    return takeInventory(this.folder.files, new Placer(this.levelFiles, listedIds), list, this.#read);
  }

  /** Scores every entry, handing each report on so that none has to be kept. */
  async grade({ entries, skipped }: Inventory, onGraded: (graded: Graded) => unknown): Promise<Tally> {
    const judges = new Map(this.levels.map(({ id, judge }) => [id, judge]));
    const tally: Tally = { levels: this.levels, entries: [], skipped, failed: [] };
    for (const entry of entries) {
      const { file, ...placed } = entry;
      const { path, level } = placed;
      const content = await this.#read(entry);
      if (!content) throw new Error(`${file.path} changed while it was being graded.`);
      const { moves, receivedAt } = unwrap(path, content);
      const reading = judges.get(level)?.read(moves);
      if (!reading) throw new Error(`${path} was placed on a level that cannot be played.`);
      const { report } = reading.play();
      const summary = summarise(report, receivedAt);
      tally.entries.push({ ...placed, summary });
      await onGraded({ entry, moves: reading.moves, report, summary });
    }
    return tally;
  }

  #archive(file: ChallengeFile): Promise<Archive> {
    return this.#archives.get(file.path, () => Archive.open(file, this.folder.read));
  }

  readonly #read: ReadSubmitted = (submitted) =>
    readSubmitted(submitted, this.folder.read, (zip) => this.#archive(zip));
}
