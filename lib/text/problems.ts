import { printable } from "./wording.js";

export interface Place {
  /** The file inside a folder or zip, when the settings are several files. */
  path?: string;
  line?: number;
  column?: number;
}

export interface Problem extends Place {
  severity: "error" | "warning";
  /** The code stays the same between releases, while the message may change. */
  code: string;
  /** In a report, `settings` or `moves`. Elsewhere, a path in the challenge folder. */
  file: string;
  message: string;
  /** Set when the file is an archive that was not unpacked. */
  archive?: true;
  /** Set when the file was refused as a program. */
  program?: true;
  /** What a failed build printed. */
  log?: string;
}

export const isError = ({ severity }: Problem): boolean => severity === "error";

/** Drops duplicates, since more than one check may find the same problem. */
export const withoutRepeats = (problems: readonly Problem[]): Problem[] => [
  ...new Map(problems.map((problem) => [JSON.stringify(problem), problem])).values(),
];

export const MAX_PROBLEMS = 20;

/** Collects what is wrong with one file, and keeps only the first few problems of each kind. */
export class Problems {
  readonly #errors: Problem[] = [];
  readonly #warningsByCode = new Map<string, Problem[]>();

  constructor(readonly file: string) {}

  get failed(): boolean {
    return this.#errors.length > 0;
  }

  get errorCount(): number {
    return this.#errors.length;
  }

  /** Readers stop here, as nothing more would be listed. */
  get full(): boolean {
    return this.#errors.length >= MAX_PROBLEMS;
  }

  /** Lets a reader skip the work of wording and placing a warning that would be dropped. */
  hasRoomFor(warningCode: string): boolean {
    return (this.#warningsByCode.get(warningCode)?.length ?? 0) < MAX_PROBLEMS;
  }

  /** Returns nothing, so that a reader can `return problems.error(…)`. */
  error(code: string, message: string, place?: Place & Pick<Problem, "archive" | "log">): undefined {
    if (!this.full) this.#errors.push(this.#problem("error", code, message, place));
  }

  warn(code: string, message: string, place?: Place): void {
    if (!this.hasRoomFor(code)) return;
    const sameCode = this.#warningsByCode.get(code) ?? [];
    this.#warningsByCode.set(code, [...sameCode, this.#problem("warning", code, message, place)]);
  }

  addAll(other: Problems): void {
    for (const { severity, code, message, file: _, ...place } of other.list())
      this[severity === "error" ? "error" : "warn"](code, message, place);
  }

  /** Errors, then warnings. A flood of one kind of warning does not crowd out the others. */
  list(): Problem[] {
    if (this.#warningsByCode.size === 0) return this.#errors.slice();
    const kinds = [...this.#warningsByCode.values()];
    const warnings = kinds.flatMap((kind) => kind.map((problem, turn) => ({ problem, turn })));
    const kept = warnings.toSorted((a, b) => a.turn - b.turn).slice(0, MAX_PROBLEMS - this.#errors.length);
    return [...this.#errors, ...warnings.filter((warning) => kept.includes(warning)).map(({ problem }) => problem)];
  }

  /** A message may repeat a level's own words, and a caller may print it as it is. */
  #problem(severity: Problem["severity"], code: string, message: string, place?: Place): Problem {
    return { severity, code, file: this.file, ...place, message: printable(message) };
  }
}
