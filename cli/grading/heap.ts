import { setFlagsFromString } from "node:v8";

const MANY_ENTRIES = 25_000;

/**
 * Where memory is plenty, V8 lets its heap grow to four times what is in use before it collects.
 * For a small class that is little, and collecting sooner would only cost time.
 */
export function holdHeapDown(entries: number): void {
  if (entries >= MANY_ENTRIES) setFlagsFromString("--heap-growing-percent=10");
}
