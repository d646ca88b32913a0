import { MAX_DIFFICULTY, MIN_DIFFICULTY } from "../../../lib/engine/generate/generated-level.js";
import { PAGE_GAMES } from "../../shared/games.js";
import type { GeneratorOptions } from "../data/levels.js";
import { Labelled } from "../parts/widgets.js";

export const DEFAULT_GENERATOR: GeneratorOptions = { game: "dungeon", difficulty: 3, isRecipe: false };

const DIFFICULTIES = Array.from({ length: MAX_DIFFICULTY - MIN_DIFFICULTY + 1 }, (_, index) => MIN_DIFFICULTY + index);

export function Choice<Value extends string | number>(props: {
  label: string;
  hint?: string;
  labels?: Record<Value, string>;
  values: readonly Value[];
  value: Value;
  onPick(value: NoInfer<Value>): void;
}) {
  const { label, hint, labels, values, value, onPick } = props;
  return (
    <Labelled label={label} hint={hint}>
      {(control) => (
        <select
          {...control}
          value={value}
          onChange={({ currentTarget }) => onPick(values[currentTarget.selectedIndex] ?? value)}
        >
          {values.map((each) => (
            <option key={each} value={each}>
              {labels?.[each] ?? each}
            </option>
          ))}
        </select>
      )}
    </Labelled>
  );
}

export const Difficulty = (props: { label: string; value: number; onPick(value: number): void }) => (
  <Choice {...props} values={DIFFICULTIES} />
);

interface Props {
  generator: GeneratorOptions;
  onChange(generator: GeneratorOptions): void;
}

export const GameChoice = ({ generator, onChange }: Props) => (
  <Choice
    label="Game"
    values={PAGE_GAMES.map(({ id }) => id)}
    value={generator.game}
    onPick={(game) => onChange({ ...generator, game })}
  />
);

export const RecipeFlag = ({ generator, onChange }: Props) => (
  <label class="flag wide">
    <input
      type="checkbox"
      checked={generator.isRecipe}
      onChange={() => onChange({ ...generator, isRecipe: !generator.isRecipe })}
    />{" "}
    A different level for each entrant
  </label>
);
