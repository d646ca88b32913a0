import { availableParallelism, totalmem } from "node:os";
import type { Game } from "../engine/game.js";
import { Judge } from "../engine/judge.js";
import type { Execution, Limits } from "../programs/program.js";
import type { DrawRequest, ProgramRunner } from "../programs/runner.js";
import { MIB } from "../text/limits.js";
import { ChildFailure } from "./connection.js";
import { Dialogue } from "./dialogue.js";
import { Pool } from "./pool.js";

export interface LocalRunnerOptions {
  /** The folder of the runtimes, which the build writes to dist/runtimes. */
  runtimes: string;
  games: readonly Game[];
  /** The most programs that run at once. The default is one for each core, as far as the memory goes. */
  processes?: number;
  /** How long one try may take before it is given up. The default grows with the fuel. */
  timeoutMs?: number;
}

const TRIES = 2;

/** Code that only waits for memory takes about 7 ns for each unit of fuel. The longest time still fits a Lambda. */
const timeoutOf = ({ fuel }: Limits): number => 60_000 + Math.min(fuel / 100_000, 600_000);

/** A container may show all of its host's cores, and yet have little memory. */
function defaultProcesses(): number {
  const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return Math.max(1, Math.min(availableParallelism(), Math.floor(memory / (768 * MIB))));
}

/** Runs programs in confined child processes. It may be given any number at once, and need not be closed. */
export class LocalRunner implements ProgramRunner {
  readonly #pool: Pool;

  constructor(private readonly options: LocalRunnerOptions) {
    this.#pool = new Pool(options.runtimes, options.processes ?? defaultProcesses());
  }

  async run(request: DrawRequest): Promise<Execution> {
    for (let tries = 1; ; tries++) {
      try {
        return await this.#try(request);
      } catch (error) {
        if (!(error instanceof ChildFailure) || tries === TRIES) throw error;
      }
    }
  }

  /** Ends the idle children now, and not a minute later. */
  close(): void {
    this.#pool.close();
  }

  #try({ program, limits, game, settings, interactive }: DrawRequest): Promise<Execution> {
    const { games, timeoutMs = timeoutOf(limits) } = this.options;
    return this.#pool.use(async (child) => {
      const job = { program, limits, interactive };
      if (!interactive) return child.run({ ...job, input: settings }, timeoutMs);
      const dialogue = new Dialogue(new Judge(settings, games, game));
      const input = dialogue.opening;
      if (!input) return dialogue.finish({ ending: "exited", fuel: 0, output: new Uint8Array(), errors: "" });
      return dialogue.finish(await child.run({ ...job, input }, timeoutMs, (line) => dialogue.answer(line)));
    });
  }
}
