// What each of the threads of `serve` runs.
import { GAMES } from "../../lib/games/index.js";
import { runServiceThread } from "../../lib/platform/local/threads/worker.js";

runServiceThread(GAMES);
