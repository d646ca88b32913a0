import type { Brief } from "../../../lib/api/schemas.js";
import { totalObjective } from "../../../lib/challenge/marking/total.js";
import type { Objective } from "../../../lib/engine/objective.js";
import { counted } from "../../../lib/text/wording.js";
import { hasCome, isAhead } from "../../online/clock.js";
import { localTime } from "../../online/local-time.js";

const SCORING: Record<Brief["scoring"], string> = {
  solved: "A win earns all of a level's points.",
  efficiency: "A win within par earns all of a level's points. A longer one earns points × par ÷ steps.",
  relative:
    "The shortest win on a level earns all of its points. A longer one earns points × fewest steps ÷ steps, so your points fall when somebody finds a shorter way.",
};

const SCORING_BY_OBJECTIVE = {
  efficiency: {
    min: "Where a lower score is better, par or less earns all of a level's points, and more earns points × par ÷ score.",
    max: "Where a higher score is better, par or more earns all of a level's points, and less earns points × score ÷ par.",
  },
  relative: {
    min: "Where a lower score is better, a win earns points × lowest score ÷ score, so your points fall when somebody does better.",
    max: "Where a higher score is better, a win earns points × score ÷ highest score, so your points fall when somebody does better.",
  },
};

type Marking = Pick<Brief, "scoring" | "partial" | "late"> & {
  levels: { objective?: Objective; program?: object; practice?: boolean }[];
};

const takesPrograms = (levels: Marking["levels"]) => levels.some(({ program }) => program);
const takesMoves = (levels: Marking["levels"]) => levels.length === 0 || levels.some(({ program }) => !program);
const withoutPractice = <Level extends { practice?: boolean }>(levels: Level[]) =>
  levels.filter(({ practice }) => !practice);

function scoringOf(scoring: Brief["scoring"], levels: Marking["levels"]): string[] {
  if (scoring === "solved") return [SCORING.solved];
  if (levels.length === 0)
    return [SCORING[scoring], "In a game that keeps a score, the score counts in place of steps."];
  const objectives = new Set(levels.map(({ objective }) => objective));
  return Array.from(objectives, (objective) =>
    objective ? SCORING_BY_OBJECTIVE[scoring][objective] : SCORING[scoring],
  );
}

/** The comparisons that rank entrants with equal points, in the order in which the standings make them. */
function tiesOf(brief: Brief): string {
  const levels = withoutPractice(brief.levels);
  const objective = totalObjective(levels);
  const isMixed = new Set(levels.map((level) => level.objective)).size > 1;
  const first = objective
    ? `more wins rank higher, and then a ${objective === "min" ? "lower" : "higher"} total score`
    : levels.length > 0
      ? "fewer steps in all the wins that count rank higher"
      : "better wins rank higher, by their steps or scores";
  return [
    `Among equal points, ${first}.`,
    isMixed && "That total adds steps and the scores that should be low, and takes off those that should be high.",
    levels.some(({ recipe, hasView }) => recipe && !hasView) &&
      "A level that is drawn at random adds only how far your win is from its par, so an easy draw is no advantage.",
    brief.ties === "earliest"
      ? "If that is equal too, whoever sent their last counted win first ranks higher."
      : "If that is equal too, the rank is shared.",
  ]
    .filter(Boolean)
    .join(" ");
}

const COUNT: Record<Brief["count"], string> = {
  best: "On each level, your best attempt counts.",
  last: "On each level, your last attempt counts, even if an earlier one was better.",
};

const percent = (share: number): string => `${Number((share * 100).toPrecision(12))}%`;

export const latenessOf = ({ late }: Pick<Brief, "late">): string | undefined =>
  late && `Each started day after ${localTime(late.dueAt)} takes ${percent(late.perDay)} off an entry's points.`;

/** How a run turns into points, a sentence each. */
export function markingOf({ scoring, levels, partial, late }: Marking): string[] {
  const hasPrograms = takesPrograms(withoutPractice(levels));
  return [
    ...scoringOf(scoring, withoutPractice(levels)),
    partial && `A run that does not win earns up to ${percent(partial)} of the points, by how far it came.`,
    partial && scoring !== "solved" && `A win earns at least ${percent(partial)}.`,
    hasPrograms &&
      "A program is marked in this way on each draw that counts, and earns the mean. A draw is lost if the program crashes or passes a limit.",
    latenessOf({ late }),
    (scoring !== "solved" || partial || late || hasPrograms) && "Points are rounded down.",
  ].filter((rule) => typeof rule === "string");
}

/** Whether a board that entrants can see is frozen now, or will be. */
export const hasFreeze = (brief: Brief): brief is Brief & { freezeAt: string } => {
  const { feedback, freezeAt, revealAt } = brief;
  if (!freezeAt || feedback === "none") return false;
  return !revealAt || (isAhead(revealAt) && Date.parse(freezeAt) < Date.parse(revealAt));
};

function freezeOf(brief: Brief): string | undefined {
  if (!hasFreeze(brief)) return undefined;
  const { freezeAt, revealAt, scoring } = brief;
  const until = revealAt ? localTime(revealAt) : "the organiser lifts the freeze";
  const rule = `The board is frozen from ${localTime(freezeAt)} until ${until}. Entries sent meanwhile still count.`;
  return scoring === "relative"
    ? `${rule} Your points may fall when it ends, as others' later wins are then counted.`
    : rule;
}

function limitsOf({ maxAttempts, maxAttemptsPerDay }: Brief): string {
  const daily = maxAttemptsPerDay && `${counted(maxAttemptsPerDay, "attempt")} on a level in any 24 hours`;
  if (!maxAttempts) return daily ? `You may make ${daily}.` : "You may make as many attempts as you like.";
  return `You have ${counted(maxAttempts, "attempt")} on each level${daily ? `, and may make ${daily}` : ""}.`;
}

export const hiddenUntil = ({ revealAt }: Brief): string =>
  `hidden ${isAhead(revealAt) ? `until ${localTime(revealAt)}` : "for now"}`;

function feedbackOnMoves({ feedback }: Brief, levels: Brief["levels"]): string {
  if (feedback === "outcome") return "You see how each entry ended, but no more of the level than its task tells.";
  return levels.length === 0 || levels.some(({ hasView }) => hasView)
    ? "You can watch replays of your entries, and see and play each level unless its game keeps a secret."
    : "You can see and play each level, and watch replays of your entries.";
}

function feedbackOf(brief: Brief): (string | false)[] {
  // An organiser's brief gives the organiser's own feedback, which would misstate the entrants' rule.
  if (brief.role === "organiser") return [];
  if (brief.feedback === "none") return [`Results and the board are ${hiddenUntil(brief)}.`];
  const levels = withoutPractice(brief.levels);
  const onMoves = feedbackOnMoves(
    brief,
    levels.filter(({ program }) => !program),
  );
  if (!takesPrograms(levels)) return [onMoves];
  return [
    takesMoves(levels) && `Where you send moves: ${onMoves}`,
    "Of a program, you see only the outcome and fuel on the draws that count, and any shown draws whole.",
  ];
}

/** The rules of `challenge.json`, a sentence each. */
export function rulesOf(brief: Brief): string[] {
  const { count, maxRuns, opensAt, closesAt, levels } = brief;
  return [
    isAhead(opensAt) && `The levels open on ${localTime(opensAt)}.`,
    closesAt && `Entries ${hasCome(closesAt) ? "closed" : "close"} on ${localTime(closesAt)}.`,
    ...markingOf(brief),
    COUNT[count],
    limitsOf(brief),
    takesMoves(levels) && "Moves that cannot be read are refused, and use no attempt.",
    takesPrograms(levels) &&
      "A file that is no program is refused, and uses no attempt. A program that crashes uses one.",
    takesMoves(levels) &&
      maxRuns &&
      `An entry may hold ${maxRuns === 1 ? "only one run" : `up to ${counted(maxRuns, "run")}`}.`,
    tiesOf(brief),
    ...feedbackOf(brief),
    freezeOf(brief),
    levels.some(({ practice }) => practice) &&
      "Practice levels earn no points, have no limit on attempts or runs, and always show their results and replays.",
  ].filter((rule) => typeof rule === "string");
}
