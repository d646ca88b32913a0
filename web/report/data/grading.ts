import type { Mark } from "../../../lib/challenge/marking/mark.js";
import type { Row } from "../../../lib/challenge/marking/standings.js";
import { type FileResult, type Listed, listedName, type ReportData } from "../../../lib/pages/report-data.js";

export interface SentFile {
  /** The file's index. For an entry, it is also the number of its line of details. */
  index: number;
  path: string;
  senders: Entrant[];
  result: FileResult;
  time?: string;
  /** Set if it is the attempt that counts. */
  mark?: Mark;
}

export interface Entrant extends Row {
  status?: string;
  /** The entrant's names in the download and in the gradebook. */
  aliases?: string[];
  /** The names and accounts of the entrant's row in the gradebook, or of each row for a team. */
  people?: string[][];
  /** Set for somebody who is only in the gradebook, and has no grade. */
  isAbsent?: boolean;
  note?: string;
  tags: string[];
  files: SentFile[];
}

export const SENT_NOTHING = "sent nothing";
export const NOT_LISTED = "not in gradebook";

export const isEntry = ({ result }: SentFile): boolean => result.outcome !== undefined;
export const isScored = ({ result }: SentFile): boolean => result.kind === "won" || result.kind === "lost";

/** Hidden and disqualified entrants have no rank, and are left out of the class's statistics with their files. */
export const isRanked = ({ rank }: Entrant): boolean => rank > 0;
export const isOfRanked = ({ senders }: SentFile): boolean => senders.some(isRanked);

const blank = (entrant: string): Entrant => ({
  rank: 0,
  entrant,
  name: entrant,
  points: 0,
  steps: 0,
  late: false,
  unmatched: 0,
  levels: {},
  tags: [],
  files: [],
});

/** The page's data, expanded from its compact form. */
export class Grading {
  /** Those in the standings, and then those whom only the gradebook lists. */
  readonly everyone: Entrant[] = [];
  readonly graded: Entrant[];
  readonly ranked: Entrant[];
  /** The filter that makes a list agree with the statistic that links to it. It is set only if somebody is unranked. */
  readonly onlyRanked: { show?: "ranked" };
  readonly files: SentFile[];
  readonly #byId = new Map<string, Entrant>();
  #byPath?: Map<string, SentFile>;

  constructor(readonly data: ReportData) {
    this.graded = data.entrants.map(([entrant, rank, points, steps, , rest]) =>
      this.#enrol(Object.assign(blank(entrant), { rank, points, steps }, rest)),
    );
    this.ranked = this.graded.filter(isRanked);
    this.onlyRanked = this.ranked.length < this.graded.length ? { show: "ranked" } : {};
    this.files = data.files.map(([path, ids, result, time], index) => {
      const senders = (typeof ids === "string" ? [ids] : ids).map((id) => this.#byId.get(id) as Entrant);
      const file: SentFile = {
        index,
        path,
        senders,
        result: data.fileResults[result] as FileResult,
        time,
        mark: undefined,
      };
      for (const sender of senders) sender.files.push(file);
      return file;
    });
    for (const [index, row] of data.entrants.entries()) this.#mark(this.graded[index] as Entrant, row[4]);
    for (const listed of data.listed ?? []) this.#list(listed);
    for (const { files, tags } of this.everyone) if (files.length === 0) tags.unshift(SENT_NOTHING);
  }

  entrant(id: string): Entrant | undefined {
    return this.#byId.get(id);
  }

  /** Finds a file by path. If a zip holds two of one name, it gives the one that was graded. */
  file(path: string): SentFile | undefined {
    this.#byPath ??= new Map(this.files.toReversed().map((file) => [file.path, file]));
    return this.#byPath.get(path);
  }

  #enrol(entrant: Entrant): Entrant {
    this.everyone.push(entrant);
    this.#byId.set(entrant.entrant, entrant);
    return entrant;
  }

  #mark(entrant: Entrant, numbers: number[]): void {
    const marks: [string, Mark][] = [];
    for (const [level, { id }] of this.data.levels.entries()) {
      const shared = this.data.marks[numbers[2 * level] ?? -1];
      const file = this.files[numbers[2 * level + 1] ?? -1];
      if (!shared) continue;
      const mark = { entry: file?.path, ...shared };
      if (file) file.mark = mark;
      marks.push([id, mark]);
    }
    entrant.levels = Object.fromEntries(marks);
  }

  #list({ entrant: id, names, accounts, isAbsent, isExcused }: Listed): void {
    // A team's id may equal that of a person outside it.
    const entrant = isAbsent
      ? this.#enrol(blank(this.#byId.has(id) ? `${id} in the gradebook` : id))
      : this.entrant(id);
    if (!entrant) return;
    Object.assign(entrant, {
      isAbsent,
      aliases: [entrant.name, ...names],
      people: names.map((each, index) => [entrant.name, each, ...(accounts[index] ?? [])]),
      name: listedName(entrant.name, names),
    });
    if (names.length === 0) entrant.tags.push(NOT_LISTED);
    if (isExcused) entrant.tags.push("excused");
  }
}

export const countedFile = ({ files }: Entrant, mark: Mark | undefined): SentFile | undefined =>
  files.find(({ path }) => path === mark?.entry);
