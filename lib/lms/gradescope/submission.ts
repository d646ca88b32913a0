import type { Config } from "../../challenge/config/config.js";
import { timeOf } from "../../challenge/config/values.js";
import { fieldOf, gradescopeSender } from "../../challenge/entries/gradescope.js";
import type { Sender } from "../../challenge/entries/senders.js";
import { counted } from "../../text/wording.js";
import { type GradescopeResults, resultsWith } from "./results.js";

/** What `submission_metadata.json` tells an autograder. */
export interface Submission {
  sender: Sender;
  /** The records of the earlier submissions that were graded, oldest first. */
  earlier: unknown[];
}

/** An instructor may upload work first, and say whose it is later. */
const NOBODY = [{ email: "unassigned" }];

export function readSubmission(text: string): Submission {
  let metadata: unknown;
  try {
    metadata = JSON.parse(text);
  } catch (cause) {
    throw new Error("submission_metadata.json is not valid JSON.", { cause });
  }
  const [users, createdAt, previous] = ["users", "created_at", "previous_submissions"].map((name) =>
    fieldOf(metadata, name),
  );
  const sender = gradescopeSender(Array.isArray(users) && users.length === 0 ? NOBODY : users, createdAt);
  if (typeof sender === "string") throw new Error(`submission_metadata.json ${sender}.`);
  const timeIn = (record: unknown) => timeOf(String(fieldOf(record, "submission_time"))) ?? 0;
  // A regrade must not count what came after.
  const earlier = (Array.isArray(previous) ? previous : [])
    .filter((record) => !fieldOf(record, "autograder_error") && timeIn(record) < Date.parse(sender.sentAt ?? ""))
    .sort((a, b) => timeIn(a) - timeIn(b));
  return { sender, earlier };
}

export const attemptsAllowed = ({ entrant }: Sender, { maxAttempts = Infinity, entrants }: Config): number =>
  maxAttempts + (entrants.get(entrant)?.extraAttempts ?? 0);

/** The results of a submission that must not be played. */
export function refusalOf({ sender, earlier }: Submission, config: Config): GradescopeResults | undefined {
  if (config.entrants.get(sender.entrant)?.status === "disqualified")
    return resultsWith(0, ["You are disqualified, so this submission was not played."]);
  const allowed = attemptsAllowed(sender, config);
  if (earlier.length < allowed) return undefined;
  // Gradescope counts the latest submission, which therefore has to repeat the grade that stands.
  const score = Number(fieldOf(earlier.at(-1), "score")) || 0;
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
