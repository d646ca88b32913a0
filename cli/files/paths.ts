import { existsSync, realpathSync } from "node:fs";
import { join, resolve, sep } from "node:path";

/** Whether an absolute path is this folder or lies under it. */
export const isWithin = (location: string, folder: string): boolean =>
  `${location}${sep}`.startsWith(join(folder, sep));

/** The real path of a file, or the absolute one if it does not exist yet. */
export const resolveLinks = (location: string): string =>
  existsSync(location) ? realpathSync(location) : resolve(location);
