// Uploads the samples to a temporary folder store, lets the real pipeline score them, and prints the reports.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { listFolder } from "../cli/files/local-files.js";
import { paint, say } from "../cli/terminal/output.js";
import { REPORT_TEXT } from "../lib/challenge/folder/paths.js";
import { GAME_IDS, GAMES } from "../lib/games/index.js";
import { LocalPipeline } from "../lib/platform/local/pipeline.js";
import { FolderStore } from "../lib/platform/local/store/folder-store.js";
import { hasCode } from "../lib/platform/local/store/paths.js";
import { inboxOf, reportsOf } from "../lib/service/store/keys.js";

// A reader such as `head` may stop listening, which is no failure.
process.stdout.on("error", (error) => {
  if (!hasCode(error, "EPIPE")) throw error;
});

const root = mkdtempSync(join(tmpdir(), "movejudge-demo-"));
const store = new FolderStore(root);
const pipeline = new LocalPipeline({ store, games: GAMES }, (error) => {
  console.error(error);
  process.exitCode = 2;
});

try {
  for (const game of GAME_IDS) {
    const files = listFolder(join("samples", game), inboxOf(game));
    for (const file of files) await store.put(file.path, readFileSync(file.location));
    await pipeline.notify(files.map(({ path }) => path));
    await pipeline.idle();
    for (const { key } of await store.list(reportsOf(game))) {
      if (!key.endsWith(REPORT_TEXT)) continue;
      say(paint(key, "bold"));
      say(new TextDecoder().decode((await store.get(key))?.bytes));
    }
  }
} finally {
  await pipeline.stop();
  rmSync(root, { recursive: true, force: true });
}
