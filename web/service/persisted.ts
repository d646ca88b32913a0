import { useState } from "preact/hooks";
import { useUnsavedWork } from "../shared/unsaved-work.js";

/** The fallback for when the browser's storage is switched off or full. */
const inMemory = new Map<string, unknown>();

/** A value that outlives a reload: it is kept in this browser. */
export function persisted<Value>(...name: string[]) {
  const key = JSON.stringify(["movejudge", location.pathname, ...name]);
  return {
    get(): Value | undefined {
      try {
        return inMemory.has(key) ? (inMemory.get(key) as Value) : JSON.parse(localStorage.getItem(key) ?? "");
      } catch {
        return undefined;
      }
    },
    isStored: () => !inMemory.has(key),
    set(value: Value | undefined): void {
      try {
        // The old value is removed first, so that a failed write does not leave it behind.
        localStorage.removeItem(key);
        if (value !== undefined) localStorage.setItem(key, JSON.stringify(value));
        inMemory.delete(key);
      } catch {
        inMemory.set(key, value);
      }
    },
  };
}

/** A persisted value as component state. Its name must not change while the component is mounted. */
export function usePersisted<Value>(...storageName: string[]) {
  const store = persisted<Value>(...storageName);
  const [value, setValue] = useState(store.get);
  const keep = (next: Value | undefined) => {
    store.set(next);
    setValue(next);
  };
  return [value, keep, store.get] as const;
}

/** Persisted work, such as typed moves. If the browser cannot store it, the page asks before it is dropped. */
export function useDraft<Value extends { length: number }>(what: string, ...storageName: string[]) {
  const draft = usePersisted<Value>(...storageName);
  useUnsavedWork(Boolean(draft[0]?.length) && !persisted(...storageName).isStored() && what);
  return draft;
}
