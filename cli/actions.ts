import type { COMMANDS } from "./commands/index.js";
import type { ExitStatus } from "./failure.js";

/** Commander hands an action the arguments and options that its command declares. */
type Action = (...args: never[]) => Promise<ExitStatus>;

export const settingStatus =
  (action: Action) =>
  async (...args: unknown[]): Promise<void> => {
    process.exitCode = await action(...(args as never[]));
  };

/** A command's code is loaded only when it runs, which keeps every other command quick to start. */
export const lazily = (name: keyof typeof COMMANDS) =>
  settingStatus(async (...args) => {
    const { COMMANDS } = await import("./commands/index.js");
    const action: Action = await COMMANDS[name]();
    return action(...args);
  });
