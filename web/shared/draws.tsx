import type { ComponentChildren } from "preact";
import { rewordedVerdict } from "../../lib/engine/controls.js";
import { resultText } from "../../lib/engine/objective.js";
import type { DrawRun } from "../../lib/pages/replay-data.js";
import { grouped } from "../../lib/text/wording.js";
import { Outcome } from "./frame.js";
import { drawsWords, outcomeWords } from "./outcome-words.js";
import { ProblemList } from "./problems.js";

type Wording = Parameters<typeof rewordedVerdict>[0];

/** The shown draws come first. They and the draws that count are each numbered from 1. */
export function drawName(runs: readonly DrawRun[], index: number): string {
  const shown = runs.filter(({ draw }) => draw?.shown).length;
  return index < shown ? `Shown draw ${index + 1}` : `Draw ${index - shown + 1}`;
}

/** A native command's work is not counted. */
export const fuelText = ({ program }: DrawRun): string =>
  program?.fuel ? `${grouped(program.fuel)} fuel` : "no fuel counted";

/** A run's result. A program that failed made no steps, so it has none to tell. */
export function RunResult({ run, wording }: { run: Omit<DrawRun, "outcome">; wording?: Wording }) {
  return (
    <>
      <Outcome won={run.won}>{rewordedVerdict(wording, run.message)}</Outcome>{" "}
      {(!run.program || run.steps > 0) && <span class="muted">{resultText(run)}</span>}
    </>
  );
}

function Stream({ name, text, isOpen }: { name: "output" | "error"; text: string; isOpen: boolean }) {
  if (text === "") return null;
  return (
    <details class={`stream standard-${name}`} open={isOpen}>
      <summary>Standard {name}</summary>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <pre tabIndex={0}>{text}</pre>
    </details>
  );
}

/** What a program wrote on one draw. What explains a failure is unfolded. */
export function ProgramOutput({ run: { draw, outcome, program } }: { run: DrawRun }) {
  if (!draw) return null;
  return (
    <>
      <ProblemList problems={draw.problems.map((problem) => ({ ...problem, file: "output" }))} />
      <Stream name="output" text={draw.output} isOpen={outcome === "invalid-moves"} />
      <Stream name="error" text={draw.errors} isOpen={program?.ending !== "exited"} />
    </>
  );
}

const winsEveryDraw = (runs: readonly DrawRun[]): boolean => runs.every(({ won, draw }) => won || draw?.shown);

const drawsWon = (runs: readonly DrawRun[]): string => {
  const counting = runs.filter(({ draw }) => !draw?.shown);
  return `Won ${drawsWords({ won: counting.filter(({ won }) => won).length, of: counting.length })}`;
};

/** The outcome and fuel of each draw that counts. `onWatch` is for staff, who may replay any. */
export function CountedDraws({ runs, onWatch }: { runs: readonly DrawRun[]; onWatch?(index: number): void }) {
  const Cell = onWatch ? "button" : "div";
  return (
    <ol class="draws" aria-label="Draws that count">
      {runs.map(
        (run, index) =>
          !run.draw?.shown && (
            <li key={index}>
              <Cell onClick={onWatch && (() => onWatch(index))}>
                <small class="muted">{drawName(runs, index)}</small>
                <Outcome won={run.won}>{outcomeWords(run.outcome)}</Outcome>
                <small class="muted">{fuelText(run)}</small>
              </Cell>
            </li>
          ),
      )}
    </ol>
  );
}

interface Props {
  runs: readonly DrawRun[];
  wording?: Wording;
  /** Folds the draws away under their total. */
  isFolded?: boolean;
  onWatch?(index: number): void;
  /** What the page adds to a shown draw. */
  extras?(run: DrawRun, index: number): ComponentChildren;
}

/** A program's result as its entrant sees it: the shown draws whole, and the others in brief. */
export function DrawList({ runs, wording, isFolded, onWatch, extras }: Props) {
  return (
    <details class="draw-list" open={!isFolded}>
      <summary>
        <Outcome won={winsEveryDraw(runs)}>{drawsWon(runs)}</Outcome>
      </summary>
      {runs.map(
        (run, index) =>
          run.draw?.shown && (
            <div key={index} class="shown-draw">
              <p class="muted">{[drawName(runs, index), "earns nothing", fuelText(run)].filter(Boolean).join(" · ")}</p>
              <p>
                <RunResult run={run} wording={wording} />
              </p>
              <ProgramOutput run={run} />
              {extras?.(run, index)}
              {onWatch && (
                <button type="button" onClick={() => onWatch(index)}>
                  Replay
                </button>
              )}
            </div>
          ),
      )}
      <CountedDraws runs={runs} onWatch={runs.every(({ draw }) => draw) ? onWatch : undefined} />
    </details>
  );
}
