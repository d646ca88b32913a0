import { useState } from "preact/hooks";
import { useUnsavedWork } from "../shared/unsaved-work.js";

/** The fallback for when the browser's storage is switched off or full. */
const inMemory = new Map<string, unknown>();

const keyOf = (...name: string[]): string => JSON.stringify(["movejudge", location.pathname, ...name]);

const TAB_ONLY = keyOf("tab-only");

const storage = (): Storage => (sessionStorage.getItem(TAB_ONLY) ? sessionStorage : localStorage);

/** Chooses whether the values that are set from now on end with this tab, as they should on a shared computer. */
export function setTabOnly(isTabOnly: boolean): void {
  try {
    sessionStorage.setItem(TAB_ONLY, isTabOnly ? "true" : "");
  } catch {
    // Without storage, nothing outlives the tab anyway.
  }
}

/** Removes an entrant's work, which is every value that is named by its kind, the challenge, the entrant and a level. */
export function removeWork(challenge: string, entrant: string): void {
  const isTheirs = (key: string) => {
    const [, , kind = "", , , level = ""]: string[] = key.startsWith('["movejudge",') ? JSON.parse(key) : [];
    return key === keyOf(kind, challenge, entrant, level);
  };
  for (const key of [...inMemory.keys()].filter(isTheirs)) inMemory.delete(key);
  try {
    for (const each of [localStorage, sessionStorage])
      for (const key of Object.keys(each).filter(isTheirs)) each.removeItem(key);
  } catch {
    // The browser's storage is switched off.
  }
}

/** A value that outlives a reload: it is kept in this browser. */
export function persisted<Value>(...name: string[]) {
  const key = keyOf(...name);
  return {
    get(): Value | undefined {
      try {
        return inMemory.has(key) ? (inMemory.get(key) as Value) : JSON.parse(storage().getItem(key) ?? "");
      } catch {
        return undefined;
      }
    },
    isStored: () => !inMemory.has(key),
    set(value: Value | undefined): void {
      try {
        // The old value is removed first, so that a failed write does not leave it behind.
        storage().removeItem(key);
        if (value !== undefined) storage().setItem(key, JSON.stringify(value));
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
