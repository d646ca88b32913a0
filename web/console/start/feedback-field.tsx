import { CHOICES, type Choice as Keyword } from "../../../lib/challenge/config/fields.js";
import { Choice } from "../levels/generator-fields.js";
import { FEEDBACK_LABELS } from "../tabs/rule-specs.js";

export type Feedback = Keyword<"feedback">;

const HINTS: Record<Feedback, string> = {
  replay: "They can play each level before they send their moves.",
  outcome: "The levels are hidden. They get the rules, and learn how each attempt ended.",
  none: "The levels are hidden. They get the rules, but no results and no board.",
};

export const FeedbackField = ({ value, onPick }: { value: Feedback; onPick(value: Feedback): void }) => (
  <Choice
    label="Entrants see"
    hint={`${HINTS[value]} You can change this under Rules.`}
    labels={FEEDBACK_LABELS}
    values={CHOICES.feedback.options}
    value={value}
    onPick={onPick}
  />
);
