import { appendFileSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { describeLevel } from "../../lib/engine/describe.js";
import type { Judge } from "../../lib/engine/judge.js";
import { PluginError } from "../../lib/engine/plugins/calls.js";
import { withoutBom } from "../../lib/text/decode.js";
import { isError } from "../../lib/text/problems.js";
import { counted, printable } from "../../lib/text/wording.js";
import { EXIT, type ExitStatus, Failure } from "../failure.js";
import { type GameOptions, openJudge } from "../files/judge-argument.js";
import { checkReplaceable } from "../files/replaceable.js";
import { pictureText } from "../shell/drawing.js";
import { safeLines } from "../shell/events.js";
import { playAtKeyboard } from "../shell/keyboard.js";
import { isRecording } from "../shell/recording.js";
import { Session } from "../shell/session.js";
import { complain, paint, say, showProblems } from "../terminal/output.js";

async function playFromPipe(session: Session): Promise<void> {
  const { level, state } = session;
  const lines = createInterface({ input: process.stdin, crlfDelay: Infinity });
  process.once("SIGINT", () => lines.close());
  for (const line of [...session.opening, pictureText(level.picture(state))]) say(line);
  for await (const read of state.over ? [] : lines) {
    const line = withoutBom(read);
    if (line.trim() !== "") say([`> ${printable(line)}`, ...session.enter(line)].join("\n"));
    if (state.over) break;
  }
  process.stdin.destroy();
  say(pictureText(level.picture(state)));
}

function record({ level, moves, state }: Session, judge: Judge, path: string): void {
  const bytes = Buffer.from(level.writeMoves(moves, state.over));
  writeFileSync(path, bytes);
  complain(`Saved ${counted(moves.length, "move")} to ${printable(path)}.`);
  // A walk that was broken off may be too short for a valid file.
  showProblems(judge.score(bytes).problems.filter(isError), () => path);
}

export async function play(settingsPath: string, options: GameOptions & { record?: string }): Promise<ExitStatus> {
  const judge = await openJudge(settingsPath, options);
  const { game, level, problems } = judge.loaded;
  if (!level?.view) showProblems(problems, () => settingsPath);
  if (!game || !level) return EXIT.invalid;
  if (options.record) {
    const isIn = (text: string) => isRecording(text, level);
    checkReplaceable(options.record, { flag: "--record", name: "a recording of this game", isIn });
    // Checks that the file can be written, so that a game is not played and then lost.
    appendFileSync(options.record, "");
  }
  const session = new Session(level, safeLines(describeLevel(game, level, { drawn: true })));
  say(session.task);
  try {
    await (process.stdin.isTTY && process.stdout.isTTY ? playAtKeyboard(session) : playFromPipe(session));
  } catch (error) {
    throw error instanceof PluginError ? new Failure(error.forPlayer(settingsPath)) : error;
  } finally {
    if (options.record) record(session, judge, options.record);
  }
  const { won } = level.verdict(session.state);
  say(paint(printable(session.ending), won ? ["bold", "green"] : "bold"));
  return EXIT.done;
}
