import { grouped } from "../../lib/text/wording.js";

const WIDTH = 24;
const REDRAW_MS = 80;

/** A line on standard error that is drawn only for a terminal. */
export class ProgressBar {
  #drawnAt = 0;

  constructor(private readonly label: string) {}

  show(done: number, total: number): void {
    if (!process.stderr.isTTY || Date.now() - this.#drawnAt < REDRAW_MS) return;
    this.#drawnAt = Date.now();
    const full = Math.min(WIDTH, Math.round((WIDTH * done) / Math.max(total, 1)));
    process.stderr.write(
      `\r${this.label} ${"█".repeat(full)}${"░".repeat(WIDTH - full)} ${grouped(done)}/${grouped(total)}\x1b[K`,
    );
  }

  clear(): void {
    if (this.#drawnAt > 0) process.stderr.write("\r\x1b[K");
  }
}
