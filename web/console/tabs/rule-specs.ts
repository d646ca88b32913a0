import { CHOICES, type Choice, type ChoiceField, type ConfigField } from "../../../lib/challenge/config/fields.js";
import type { Spec } from "../data/spec.js";

const field = (
  path: ConfigField | `${ConfigField}.${string}`,
  label: string,
  kind: Spec["kind"],
  more?: Partial<Spec>,
): Spec => ({
  path: path.split("."),
  label,
  kind,
  ...more,
});

function choice<Name extends ChoiceField>(name: Name, label: string, labels: Record<Choice<Name>, string>): Spec {
  const defaultKeyword = CHOICES[name].default;
  const options = Object.entries<string>(labels).map(([value, text]) => [value === defaultKeyword ? "" : value, text]);
  return field(name, label, "choice", { defaultKeyword, options: Object.fromEntries(options) });
}

export const FEEDBACK_LABELS = {
  outcome: "Only the outcome",
  replay: "The level, and replays",
  none: "Nothing until the reveal",
};

const NO_LIMIT = { placeholder: "No limit" };

/** The form of the rules, by its sections. */
export const RULE_SPECS: Record<string, Spec[]> = {
  About: [field("title", "Title", "text"), field("description", "Description", "markdown", { hint: "In Markdown." })],
  "Who takes part": [
    choice("board", "Description and board", { private: "Only with a link", public: "Public" }),
    field("signUp.most", "Places for sign-up", "whole", {
      placeholder: "No sign-up",
      hint: "Anyone may take a name, until so many have.",
    }),
    field("signUp.code", "Sign-up code", "text", { placeholder: "None", hint: "Asked of whoever signs up." }),
  ],
  Times: [
    field("opensAt", "Opens", "time", { hint: "Levels are hidden until then." }),
    field("closesAt", "Closes", "time", { hint: "No entry is taken later." }),
    field("freezeAt", "Board freezes", "time", { hint: "Entrants see no later entry on it." }),
    field("revealAt", "Results are revealed", "time", { hint: "Ends the freeze, and shows hidden results." }),
    field("late.dueAt", "Late after", "time", { hint: "Later entries are taken, at a cost." }),
    field("late.perDay", "Cost of each late day, in %", "percent"),
    field("timeZone", "Time zone", "text", {
      placeholder: "None",
      hint: "Such as Europe/Paris. Late days follow its clocks.",
    }),
  ],
  Scoring: [
    choice("scoring", "A win earns", {
      solved: "Full points",
      efficiency: "Points × par / steps",
      relative: "Points × best / steps",
    }),
    choice("count", "The attempt that counts", { best: "The best", last: "The last" }),
    choice("ties", "Equal points and steps", { shared: "Share a rank", earliest: "The earliest ranks first" }),
    field("partial", "Partial credit, in %", "percent", {
      placeholder: "0",
      hint: "What a loss earns for coming all but the whole way.",
    }),
    field("decimals", "Decimal places", "whole", {
      placeholder: "0, or 2 under 10 points",
      hint: "Points are rounded down.",
    }),
  ],
  Attempts: [
    choice("feedback", "Entrants see", FEEDBACK_LABELS),
    field("maxAttempts", "Attempts on each level", "whole", NO_LIMIT),
    field("maxAttemptsPerDay", "Attempts in 24 hours", "whole", { ...NO_LIMIT, hint: "On each level." }),
    field("maxRuns", "Runs in one file", "whole", { hint: "By default 1 where attempts are limited." }),
  ],
};
