import { ByEntrant } from "../../challenge/config/by-entrant.js";
import type { Config } from "../../challenge/config/config.js";
import { timeOf } from "../../challenge/config/times.js";
import { fieldOf, gradescopeSender } from "../../challenge/entries/gradescope.js";
import { forEachMember, membersOf, type Sender } from "../../challenge/entries/senders.js";
import { attemptsAllowed } from "../../challenge/marking/attempts.js";
import { EntrantDirectory } from "../../challenge/marking/names.js";
import { groupBy } from "../../text/collections.js";
import { counted } from "../../text/wording.js";
import { type GradescopeResults, resultsWith } from "./results.js";

/** What `submission_metadata.json` tells an autograder. */
export interface Submission {
  sender: Sender;
  /** The records of the earlier submissions that were graded, oldest first. */
  earlier: unknown[];
  /** The latest due date that Gradescope has extended for any member. */
  extendedTo?: number;
}

/** The submitter of work that an instructor has uploaded and not yet assigned to a student. */
const NOBODY = [{ email: "unassigned" }];

const dueDateIn = (record: unknown): number =>
  timeOf(String(fieldOf(fieldOf(record, "assignment"), "due_date"))) ?? -Infinity;

const hasScore = (record: unknown): boolean =>
  !fieldOf(record, "autograder_error") && !Number.isNaN(Number.parseFloat(String(fieldOf(record, "score"))));

const isNoAttempt = (record: unknown): boolean =>
  fieldOf(fieldOf(fieldOf(record, "results"), "extra_data"), "isNoAttempt") === true;

export function readSubmission(text: string): Submission {
  let metadata: unknown;
  try {
    metadata = JSON.parse(text);
  } catch (cause) {
    throw new Error("submission_metadata.json is not valid JSON.", { cause });
  }
  const users = fieldOf(metadata, "users");
  const createdAt = fieldOf(metadata, "created_at");
  const previous = fieldOf(metadata, "previous_submissions");
  const sender = gradescopeSender(Array.isArray(users) && users.length === 0 ? NOBODY : users, createdAt);
  if (typeof sender === "string") throw new Error(`submission_metadata.json ${sender}.`);
  const timeIn = (record: unknown) => timeOf(String(fieldOf(record, "submission_time"))) ?? 0;
  // Later submissions are left out, since a regrade must not count them.
  const earlier = (Array.isArray(previous) ? previous : [])
    .filter((record) => hasScore(record) && !isNoAttempt(record) && timeIn(record) < Date.parse(sender.sentAt ?? ""))
    .sort((a, b) => timeIn(a) - timeIn(b));
  // Each user has a copy of the assignment, whose due date is later only if it was extended.
  const latest = Math.max(...(Array.isArray(users) ? users : []).map(dueDateIn));
  return { sender, earlier, extendedTo: latest > dueDateIn(metadata) ? latest : undefined };
}

/**
 * The rules as they bear on one submission. An autograder sees nobody else, so a classmate's rule would look like a
 * misspelling. A group shares one score, so every member gets the latest extension of any.
 */
export function configFor({ sender, extendedTo }: Submission, config: Config): Config {
  const senders = forEachMember([{ sender }]).map((member) => member.sender);
  const members = new EntrantDirectory(groupBy(senders, ({ entrant }) => entrant));
  const own = <Value>(rules: ByEntrant<Value>) =>
    new ByEntrant([...rules].filter(([name]) => members.named(name).length > 0));
  const dates = [...own(config.extensions).values(), extendedTo].filter((date) => date !== undefined);
  const extensions = new ByEntrant(
    dates.length > 0 ? membersOf(sender).map((member) => [member, Math.max(...dates)]) : [],
  );
  return { ...config, extensions, overrides: own(config.overrides), entrants: own(config.entrants) };
}

/** The results of a submission that must not be played. */
export function refusalOf({ sender, earlier }: Submission, config: Config): GradescopeResults | undefined {
  if (membersOf(sender).some((member) => config.entrants.get(member)?.status === "disqualified"))
    throw new Error("A submitter is disqualified, so it was not played. Enter the grade by hand.");
  const allowed = attemptsAllowed(sender, config);
  if (earlier.length < allowed) return undefined;
  // Gradescope counts the latest submission, which therefore has to repeat the grade that stands.
  const score = Number(fieldOf(earlier.at(-1), "score"));
  const { tests, leaderboard }: Partial<GradescopeResults> = fieldOf(earlier.at(-1), "results") ?? {};
  return {
    ...resultsWith(score, [
      `You have used your ${counted(allowed, "attempt")}, so this submission was not played. Your earlier grade stands.`,
    ]),
    // Without its tests, nothing says whether the score may be seen yet.
    tests: tests ?? [{ name: "Earlier submission", score, visibility: "after_published" }],
    leaderboard,
  };
}
