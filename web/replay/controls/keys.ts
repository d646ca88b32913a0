import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

const FIELDS = "textarea, input:not([type=range]), [contenteditable]";

/** Whether the focused control needs a key for itself. On the replay's own buttons, Space plays and Enter presses. */
function isTaken({ key, target, altKey, ctrlKey, metaKey }: KeyboardEvent, replay: HTMLElement): boolean {
  if (altKey || ctrlKey || metaKey) return true;
  if (!(target instanceof Element)) return false;
  if (target.matches(FIELDS) || target.closest("dialog")?.contains(replay) === false) return true;
  if (key === "ArrowUp" || key === "ArrowDown") return target.matches("select, div[tabindex]");
  return key === " " && target.matches("button, summary") && !replay.contains(target);
}

/** Binds a replay's keyboard shortcuts, except where the focused control needs the key. */
export function useKeys(
  replay: RefObject<HTMLElement | null>,
  actions: Record<string, (() => void) | undefined>,
): void {
  const latest = useRef(actions);
  latest.current = actions;
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent) => {
      const action = latest.current[event.key];
      if (!action || !replay.current || isTaken(event, replay.current)) return;
      // Firefox presses a button on the keyup of Space, and ignores `preventDefault` in a select, which is blurred
      // instead.
      event.preventDefault();
      if (event.type === "keyup") return;
      if (event.target instanceof HTMLSelectElement) event.target.blur();
      action();
    };
    for (const type of ["keydown", "keyup"] as const) document.addEventListener(type, listener);
    return () => {
      for (const type of ["keydown", "keyup"] as const) document.removeEventListener(type, listener);
    };
  }, []);
}
