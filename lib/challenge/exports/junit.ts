import { groupBy } from "../../text/collections.js";
import type { Config } from "../config/config.js";
import { forEachMember } from "../entries/senders.js";
import { sortedNaturally } from "../folder/order.js";
import { isWin, verdictOn } from "../marking/attempts.js";
import { everyRow, markIn, withheldText } from "../marking/rows.js";
import type { Row, Standings } from "../marking/standings.js";
import type { FailedEntry, ScoredEntry, Tally } from "../marking/tally.js";

/** The start of every JUnit file that we write, by which `grade` knows that it may replace one. */
export const JUNIT_OPENING = '<?xml version="1.0" encoding="UTF-8"?>\n<!-- Written by movejudge grade. -->\n';

interface TestFailure {
  kind: "failure" | "error";
  type: string;
  message: string;
}

/** Characters that are dropped, since XML 1.0 cannot hold most of them even as references. */
const DROPPED = /[\p{Cc}\p{Cs}\ufffe\uffff]/gu;

const escaped = (text: string | number): string =>
  String(text)
    .replace(DROPPED, "")
    .replace(/[<>&"']/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** Writes an XML element. `content` must already be escaped. */
function element(name: string, attributes: Record<string, string | number>, content = ""): string {
  const written = Object.entries(attributes).map(([key, value]) => ` ${key}="${escaped(value)}"`);
  return `<${name}${written.join("")}>${content}</${name}>\n`;
}

function failureOf(
  counted: ScoredEntry | undefined,
  failed: FailedEntry | undefined,
  config: Config,
): TestFailure | undefined {
  if (counted && isWin(counted, config)) return undefined;
  if (failed) return { kind: "error", type: "not-scored", message: failed.reason ?? "It could not be scored." };
  if (!counted) return { kind: "failure", type: "no-entry", message: "No file answers this level." };
  const { outcome, message } = verdictOn(counted, config);
  return { kind: counted.summary.status === "scored" ? "failure" : "error", type: outcome, message };
}

function countsOf(results: readonly (TestFailure | undefined)[]) {
  const count = (kind: TestFailure["kind"]) => results.filter((failure) => failure?.kind === kind).length;
  return { tests: results.length, failures: count("failure"), errors: count("error") };
}

function caseOf(row: Row, level: string, maxPoints: number, failure: TestFailure | undefined): string {
  const { points = 0, why = "", entry } = markIn(row, level) ?? {};
  const detail = escaped(`${entry ? `${entry}: ` : ""}${points} of ${maxPoints} points. ${why}`.trim());
  const content = failure
    ? element(failure.kind, { type: failure.type, message: failure.message }, detail)
    : element("system-out", {}, detail);
  return element("testcase", { name: level, classname: row.entrant, time: 0 }, `\n${content}`);
}

/** A suite for each entrant, and a case for each level, which passes if the attempt that counts is a win, on every draw. */
export function junitXml(standings: Standings, { entries, failed }: Tally, config: Config): string {
  const byPath = new Map(entries.map((entry) => [entry.path, entry]));
  const failures = groupBy(forEachMember(failed), ({ sender, level }) => `${sender.entrant}/${level}`);
  const suites = sortedNaturally(everyRow(standings), ({ entrant }) => entrant).map((row) => {
    const results = standings.levels.map(({ id }) =>
      failureOf(byPath.get(markIn(row, id)?.entry ?? ""), failures.get(`${row.entrant}/${id}`)?.[0], config),
    );
    const cases = standings.levels.map(({ id, points }, index) => caseOf(row, id, points, results[index]));
    const reasons = withheldText(row);
    const withheld = reasons ? element("system-err", {}, escaped(`The grade is withheld. ${reasons}`)) : "";
    const name = row.name === row.entrant ? row.name : `${row.name} (${row.entrant})`;
    return { results, xml: element("testsuite", { name, ...countsOf(results) }, `\n${cases.join("")}${withheld}`) };
  });
  const totals = { name: standings.title, ...countsOf(suites.flatMap(({ results }) => results)) };
  return JUNIT_OPENING + element("testsuites", totals, `\n${suites.map(({ xml }) => xml).join("")}`);
}
