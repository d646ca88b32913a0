// Asks before the page drops work that exists nowhere else.
import { useLayoutEffect, useRef } from "preact/hooks";

interface Work {
  /** Completes "This discards …". */
  what: string;
  /** The work is lost when one of these parameters of the address changes. */
  parameters: string[];
}

const unsaved = new Set<Work>();

export const mayDiscard = (what: string): boolean => confirm(`This discards ${what}. Continue?`);

export function mayDropWork(changes: (parameter: string) => boolean): boolean {
  const lost = [...unsaved].filter(({ parameters }) => parameters.some(changes));
  return lost.length === 0 || mayDiscard(lost.map(({ what }) => what).join(" and "));
}

/**
 * While `what` is given, asks before the page is left or reloaded, before its token or challenge changes, and before
 * `dialog` closes. It returns a function to call when the work has been saved and the page is about to move on.
 */
export function useUnsavedWork(what: string | false, dialog?: string): () => void {
  const release = useRef(() => {});
  useLayoutEffect(() => {
    if (!what) return undefined;
    const work = { what, parameters: ["token", "challenge", ...(dialog ? [dialog] : [])] };
    const ask = (event: Event) => event.preventDefault();
    unsaved.add(work);
    addEventListener("beforeunload", ask);
    release.current = () => {
      unsaved.delete(work);
      removeEventListener("beforeunload", ask);
    };
    return release.current;
  });
  return () => release.current();
}
