// Preloaded into a measured process, to report its CPU time and peak memory on descriptor 3.
// The peak comes from /proc, as Linux starts `maxRSS` at that of the parent.
const { existsSync, readFileSync, writeSync } = require("node:fs");

if (require("node:worker_threads").isMainThread) {
  process.on("exit", () => {
    const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
    const status = existsSync("/proc/self/status") ? readFileSync("/proc/self/status", "utf8") : "";
    const peakKib = Number(/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? maxRSS);
    writeSync(3, JSON.stringify({ seconds: (userCPUTime + systemCPUTime) / 1e6, peakMib: peakKib / 1024 }));
  });
}
