// Which files are entries in a challenge whose folders bring their own settings.
import { levelError } from "../levels/levels.js";
import type { Entry, Inventory, Submitted, Unplaced } from "./inventory.js";
import { nearestSettings, type OwnSettings, ownSettingsAt } from "./own-settings.js";
import type { Placer } from "./placement.js";

const NO_MOVES = "No moves file is played on these settings yet. Add one to their folder.";

export const isOwnSettings = ({ path, error }: Submitted): boolean => !error && ownSettingsAt(path) !== undefined;

export function placeOn(
  settings: OwnSettings | undefined,
  { path, file, error }: Submitted,
  placer: Placer,
): Entry | Unplaced {
  const placement = placer.placeOn(settings, path, error);
  return placement.level === undefined ? { path, file, ...placement } : { path, file, settings, ...placement };
}

/** The inventory of a challenge whose folders bring their own settings. Settings without moves are listed as skipped. */
export function inventoryOn(byFolder: Map<string, OwnSettings>, submitted: Submitted[], placer: Placer): Inventory {
  const inventory: Inventory = { entries: [], skipped: [], hasOwnSettings: true };
  const unused = new Set(byFolder.values());
  for (const each of submitted.filter((file) => !isOwnSettings(file))) {
    const settings = nearestSettings(each.path, byFolder);
    const found = placeOn(settings, each, placer);
    if (found.level === undefined) inventory.skipped.push({ path: found.path, reason: found.reason });
    else inventory.entries.push(found);
    if (settings && found.level !== undefined) unused.delete(settings);
  }
  for (const settings of unused)
    for (const path of [settings.path, ...settings.duplicates])
      inventory.skipped.push({ path, reason: levelError(settings) ?? NO_MOVES });
  return inventory;
}
