import { CHOICES, type Choice } from "../../../lib/challenge/config/fields.js";
import { Labelled } from "../parts/widgets.js";
import { FEEDBACK_LABELS } from "../tabs/rule-specs.js";

export type Feedback = Choice<"feedback">;

const { options } = CHOICES.feedback;

const HINTS: Record<Feedback, string> = {
  replay: "They can play each level before they send their moves.",
  outcome: "The levels are hidden. They get the rules, and learn how each attempt ended.",
  none: "The levels are hidden. They get the rules, but no results and no board.",
};

export const FeedbackField = ({ value, onPick }: { value: Feedback; onPick(value: Feedback): void }) => (
  <Labelled label="Entrants see" hint={`${HINTS[value]} You can change this under Rules.`}>
    {(control) => (
      <select
        {...control}
        value={value}
        onChange={({ currentTarget }) => onPick(options[currentTarget.selectedIndex] ?? value)}
      >
        {options.map((option) => (
          <option key={option} value={option}>
            {FEEDBACK_LABELS[option]}
          </option>
        ))}
      </select>
    )}
  </Labelled>
);
