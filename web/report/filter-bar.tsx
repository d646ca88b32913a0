import type { ComponentChildren } from "preact";
import type { Address } from "../shared/address.js";
import { outcomeWords } from "../shared/outcome-words.js";
import { BROAD_OUTCOMES } from "./data/filters.js";
import type { Grading } from "./data/grading.js";
import { amountWords, rangeWords, unitOn } from "./levels/charts.js";
import { refine } from "./links.js";

interface ChoiceProps {
  label: string;
  /** The label shown while nothing is chosen. */
  any: string;
  value?: string;
  options: string[][];
  onChoose(value: string): void;
}

const Choice = ({ label, any, value = "", options, onChoose }: ChoiceProps) => (
  <select
    aria-label={label}
    class={value ? "in-use" : undefined}
    value={value}
    onChange={(event) => onChoose(event.currentTarget.value)}
  >
    <option value="">{any}</option>
    {options.map(([each, words = each]) => (
      <option key={each} value={each}>
        {words}
      </option>
    ))}
  </select>
);

/** Shows a filter that a link has set, and removes it. */
export const FilterButton = ({ name, children }: { name: keyof Address; children: ComponentChildren }) => (
  <button type="button" class="in-use" title="Remove this filter" onClick={() => refine({ [name]: "" })}>
    {children} ×
  </button>
);

/** The filters that only a figure's link sets. */
const FIGURES: [keyof Address, (value: string, unit: string) => string][] = [
  ["points", (range) => amountWords(range, "point")],
  ["steps", amountWords],
  ["tile", (tile) => `Ended at (${tile.split(",").map(rangeWords).join(", ")})`],
  ["place", (place) => `Ended: ${place}`],
  ["mistake", (words) => `First mistake. ${words}`],
];

interface Props {
  grading: Grading;
  address: Address;
  /** What the list holds, and its kinds by name. */
  all: string;
  kinds: Record<string, [label: string, ...unknown[]]>;
}

export function FilterBar({ grading: { data }, address, all, kinds }: Props) {
  const { show, level, outcome, tab } = address;
  const ofFiles = data.fileResults.filter((result) => !level || result.level === level);
  const own = new Set([...ofFiles, address].flatMap((each) => each.outcome ?? []));
  const broad = Object.entries(BROAD_OUTCOMES).filter(([name]) => tab !== "entries" || name !== "no-entry");
  const outcomes = [...own].filter((name) => !Object.hasOwn(BROAD_OUTCOMES, name)).sort();
  return (
    <>
      <Choice
        label="Show"
        any={all}
        value={show}
        options={Object.entries(kinds).map(([name, [label]]) => [name, label])}
        onChoose={(show) => refine({ show })}
      />
      <Choice
        label="Level"
        any="Any level"
        value={level}
        options={data.levels.map(({ id }) => [id])}
        onChoose={(level) => refine({ level, steps: "", tile: "", place: "", mistake: "" })}
      />
      <Choice
        label="Outcome"
        any="Any outcome"
        value={outcome}
        options={[...broad, ...outcomes.map((name) => [name, outcomeWords(name)])]}
        onChoose={(outcome) => refine({ outcome })}
      />
      {FIGURES.map(
        ([name, wordsOf]) =>
          address[name] && (
            <FilterButton key={name} name={name}>
              {wordsOf(address[name], unitOn(data.levels.find(({ id }) => id === level)))}
            </FilterButton>
          ),
      )}
    </>
  );
}
