// Deadlines go by the service's clock, since the reader's may be wrong by hours.
import { useEffect, useState } from "preact/hooks";

/** Smaller differences between the clocks are ignored, since a `Date` header has whole seconds and arrives late. */
const TOLERANCE_MS = 3000;
/** The longest delay that `setTimeout` supports. A longer one would fire at once. */
const LONGEST_WAIT_MS = 2 ** 31 - 1;

let aheadMs = 0;

export function setClockBy({ headers }: Response): void {
  // A cache in front of the service gives the seconds for which it has kept the answer.
  const gap = Date.parse(headers.get("date") ?? "") + Number(headers.get("age")) * 1000 - Date.now();
  if (Math.abs(gap - aheadMs) > TOLERANCE_MS) aheadMs = Math.abs(gap) > TOLERANCE_MS ? gap : 0;
}

export const now = (): number => Date.now() + aheadMs;

export const hasCome = (time: string | undefined): boolean => time !== undefined && Date.parse(time) <= now();

export const isAhead = (time: string | undefined): time is string => time !== undefined && !hasCome(time);

/** The given time plus the clock's tolerance, by when it has certainly passed on the service too. */
export const surelyAfter = (time: string | undefined): string | undefined =>
  time && new Date(Date.parse(time) + TOLERANCE_MS).toISOString();

/** Calls `onTime` when the next of these times comes. */
export function useTimeReached(times: (string | undefined)[], onTime: () => void): void {
  const next = Math.min(...times.filter(isAhead).map(Date.parse));
  // If the time passes between rendering and this effect, the timer fires at once.
  useEffect(() => {
    if (next - now() > LONGEST_WAIT_MS) return undefined;
    const timer = setTimeout(onTime, next - now() + 50);
    return () => clearTimeout(timer);
  }, [next, aheadMs]);
}

/** The two largest units of the time that is left, kept up to date. */
export function useTimeLeft(until: string | undefined): string | undefined {
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = until && setInterval(() => setTicks((ticks) => ticks + 1), 1000);
    return () => clearInterval(timer);
  }, [until]);
  if (until === undefined) return undefined;
  const seconds = Math.max(Math.ceil((Date.parse(until) - now()) / 1000), 0);
  const parts = Object.entries({
    d: seconds / 86_400,
    h: (seconds / 3600) % 24,
    m: (seconds / 60) % 60,
    s: seconds % 60,
  });
  const first = parts.findIndex(([unit, count]) => count >= 1 || unit === "s");
  return parts
    .slice(first, first + 2)
    .map(([unit, count]) => `${Math.floor(count)}${unit}`)
    .join(" ");
}
