import { useState } from "preact/hooks";

/** Serves where the browser's storage is switched off or full. */
const inMemory = new Map<string, unknown>();

/** A value that outlives a reload: in this tab alone, or on this device. */
export function kept<Value>(where: "sessionStorage" | "localStorage", ...name: string[]) {
  const key = JSON.stringify(["movejudge", location.pathname, ...name]);
  return {
    get(): Value | undefined {
      try {
        return inMemory.has(key) ? (inMemory.get(key) as Value) : JSON.parse(window[where].getItem(key) ?? "");
      } catch {
        return undefined;
      }
    },
    set(value: Value | undefined): void {
      try {
        // First, so that a failed write leaves nothing older behind.
        window[where].removeItem(key);
        if (value !== undefined) window[where].setItem(key, JSON.stringify(value));
        inMemory.delete(key);
      } catch {
        inMemory.set(key, value);
      }
    },
  };
}

/** The name must stay the same while the component is shown. */
export function useKept<Value>(...place: Parameters<typeof kept>) {
  const store = kept<Value>(...place);
  const [value, setValue] = useState(store.get);
  const keep = (next: Value | undefined) => {
    store.set(next);
    setValue(next);
  };
  return [value, keep, store.get] as const;
}
