import { spawnSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";

/** A limit on resident memory, in KiB, that no machine reaches. */
const LEAST_MARK = 2 ** 40;

/** Any process may end between a look at it and the next step. */
function unlessGone<Value>(step: () => Value): Value | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}

/**
 * A shell command and every process that it starts. A process can leave its group, lose its parent and clear its
 * environment, but it hands its limits on. So on Linux, a limit that the kernel ignores serves as the family's mark.
 */
export class ProcessFamily {
  readonly #mark = process.platform === "linux" && existsSync("/proc/self") && LEAST_MARK + randomInt(LEAST_MARK);

  marked(command: string): string {
    return this.#mark ? `ulimit -m ${this.#mark} 2>/dev/null; ${command}` : command;
  }

  /** `leader` is the shell, which was started in a group of its own. */
  kill(leader: number): void {
    if (process.platform === "win32") return void spawnSync("taskkill", ["/pid", String(leader), "/t", "/f"]);
    const killed = new Set<number>();
    // One may have started another since the last look.
    for (let left = [-leader]; left.length > 0; left = this.#members().filter((pid) => !killed.has(pid))) {
      for (const pid of left) {
        killed.add(pid);
        unlessGone(() => process.kill(pid, "SIGKILL"));
      }
    }
  }

  #members(): number[] {
    if (!this.#mark) return [];
    const bytes = ` ${this.#mark * 1024} `;
    const isMarked = (pid: number) => unlessGone(() => readFileSync(`/proc/${pid}/limits`, "latin1"))?.includes(bytes);
    return readdirSync("/proc").map(Number).filter(Number.isInteger).filter(isMarked);
  }
}
