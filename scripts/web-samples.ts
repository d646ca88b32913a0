// The samples that the service's page offers.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { localChallenge } from "../cli/files/local-challenge.js";
import { Challenge } from "../lib/challenge/challenge.js";
import { gradeAll } from "../lib/challenge/grade-all.js";
import { GAMES } from "../lib/games/index.js";
import type { Sample } from "../lib/pages/data.js";

/** A folder's document is one line of quoted files, which nobody could edit, so those are written out as JSON. */
function readable(settings: string): string {
  const unquote = (_: string, value: unknown) =>
    typeof value === "string" && value.startsWith("{") ? JSON.parse(value) : value;
  return settings.includes("\n") ? settings : JSON.stringify(JSON.parse(settings, unquote), null, 2);
}

/** The game's last sample entry that wins. */
export async function sampleOf(game: string): Promise<Sample> {
  const challenge = new Challenge(localChallenge(join("samples", game)), GAMES);
  let sample: Sample | undefined;
  await gradeAll(challenge, await challenge.inventory(), async ({ entry, summary }) => {
    const settings = (await challenge.level(entry.level)).judge?.settings;
    if (summary.wins === 0 || !(settings instanceof Uint8Array)) return;
    sample = {
      game,
      settings: readable(new TextDecoder().decode(settings)),
      moves: readFileSync(join("samples", game, entry.path), "utf8"),
    };
  });
  if (!sample) throw new Error(`samples/${game} has no entry that wins.`);
  return sample;
}
