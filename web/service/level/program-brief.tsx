import type { ProgramRules } from "../../../lib/challenge/config/readers.js";
import { DEFAULT_FUEL, DEFAULT_MEMORY, MAX_OUTPUT_BYTES, MAX_PROGRAM_BYTES, MIB } from "../../../lib/text/limits.js";
import { counted, grouped } from "../../../lib/text/wording.js";
import { Facts } from "../../shared/frame.js";

interface Props {
  program: Required<ProgramRules>;
  hasView?: boolean;
  /** Whether its levels come from a recipe. */
  isDrawn?: boolean;
  /** Whether results are hidden at present. */
  isHidden?: boolean;
  /** The levels that the entrant may take home. */
  downloads: { name: string; save(): void }[];
}

function homeCommand({ program: { fuel, memory, interactive }, hasView = false, downloads }: Props): string {
  return [
    `movejudge run ${downloads[0]?.name ?? "LEVEL"} --program main.py`,
    fuel !== DEFAULT_FUEL && `--fuel ${fuel}`,
    memory !== DEFAULT_MEMORY && `--memory ${memory}`,
    interactive !== hasView && (interactive ? "--interactive" : "--no-interactive"),
  ]
    .filter(Boolean)
    .join(" ");
}

function drawsText({ program: { draws, shown }, isDrawn, isHidden }: Props): string {
  return [
    draws === 1 ? "One level counts." : `Your points are the mean over ${draws} levels.`,
    "Everyone's program meets the same. Its result there is only an outcome and the fuel used.",
    (isDrawn || draws > 1) && "The task describes an example.",
    shown > 0 &&
      `It also meets ${counted(shown, "shown draw")} for no points, where you get its output, errors and replay.`,
    isHidden && "For now, all results are hidden.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** What an entrant needs to know to write a program for a level, and to try it at home. */
export function ProgramBrief(props: Props) {
  const { program, downloads } = props;
  const { fuel, memory, interactive } = program;
  return (
    <div class="brief program-brief">
      <p>
        <b>This level takes a program:</b> a .py, .js or .mjs file, a WASI .wasm module, or a zip with main.py or
        main.js, of up to {MAX_PROGRAM_BYTES / MIB} MiB.
      </p>
      <Facts
        facts={{
          Reads: `${interactive ? "One observation a line" : "The level's file"}, from standard input.`,
          Writes: `${interactive ? "One move a line, flushed," : "Its moves, and nothing else,"} to standard output. Print anything else to standard error.`,
          Draws: drawsText(props),
          Limits: `For each draw ${grouped(fuel)} fuel (counted work), ${memory} MiB of memory and ${MAX_OUTPUT_BYTES / MIB} MiB of output. It has its language's standard library, and no network.`,
        }}
      />
      <p>
        At home, this gives the same verdict and fuel: <code>{homeCommand(props)}</code>
      </p>
      {downloads.length > 0 ? (
        <div class="actions">
          {downloads.map(({ name, save }) => (
            <button key={name} type="button" onClick={save}>
              Download {name}
            </button>
          ))}
        </div>
      ) : (
        <p class="muted">
          No level is given out. <code>movejudge generate</code> makes some of your own.
        </p>
      )}
    </div>
  );
}
