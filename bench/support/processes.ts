import { execFileSync, spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { existsSync, renameSync } from "node:fs";
import { median } from "./rows.js";

export interface Usage {
  ms: number;
  cpuMs: number;
  mib: number;
}

/** Nothing is inherited: a setting such as NODE_EXTRA_CA_CERTS slows every start, and would flatter each ratio. */
export const BARE_ENVIRONMENT = { PATH: process.env.PATH, AWS_REGION: "us-east-1", AWS_EC2_METADATA_DISABLED: "true" };

export const CLI = "dist/cli.cjs";
export const BASELINE = "bench/support/baseline.cjs";
export const USAGE_SCRIPT = "./bench/support/usage.cjs";

function runOnce(args: string[], variables: object): Usage {
  const started = performance.now();
  const { status, output, stderr } = spawnSync(process.execPath, ["--require", USAGE_SCRIPT, ...args], {
    stdio: ["ignore", "ignore", "pipe", "pipe"],
    env: { ...BARE_ENVIRONMENT, ...variables },
  });
  const ms = performance.now() - started;
  if (status !== 0) throw new Error(`node ${args.join(" ")} failed: ${stderr}`);
  const { seconds, peakMib }: { seconds: number; peakMib: number } = JSON.parse(String(output[3]));
  return { ms, cpuMs: seconds * 1000, mib: peakMib };
}

/** Medians of whole processes. The commands take turns, so that a slow spell of the machine hits them all. */
export function compare<Name extends string>(
  commands: Record<Name, string[]>,
  { rounds, before, variables = {} }: { rounds: number; before?(): void; variables?: object },
): Record<Name, Usage> {
  const runs = Object.entries<string[]>(commands).map(([name, args]) => ({ name, args, usages: [] as Usage[] }));
  for (let round = 0; round < rounds; round++) {
    for (const { args, usages } of runs) {
      before?.();
      usages.push(runOnce(args, variables));
    }
  }
  const medians = runs.map(({ name, usages }) => {
    const of = (field: keyof Usage) => median(usages.map((usage) => usage[field]));
    return [name, { ms: of("ms"), cpuMs: of("cpuMs"), mib: of("mib") }];
  });
  return Object.fromEntries(medians);
}

/** Moved aside rather than deleted, since some file systems are slow to create files just after a large deletion. */
export function clearAway(out: string): void {
  if (existsSync(out)) renameSync(out, `${out}-${randomUUID()}`);
  execFileSync("sync");
}

/** The CPU time that this process takes for some work, in milliseconds. */
export function cpuMsOf(work: () => void): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}
