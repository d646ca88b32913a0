// All that the report shows follows from its address, so that Back, reload and a bookmark work.
import type { AnchorHTMLAttributes } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

type Filter = "q" | "show" | "level" | "outcome" | "points" | "steps" | "tile" | "place" | "mistake";

export type Address = Partial<Record<"tab" | "sort" | "page" | "entrant" | "file" | "moment" | Filter, string>>;

export const here = (): Address => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** Never empty, which would scroll to the top. */
function hashOf({ tab = "standings", ...rest }: Address): string {
  return `#${new URLSearchParams(Object.entries({ tab, ...rest }).filter(([, value]) => value))}`;
}

export function go(to: Address, how: "pushState" | "replaceState" = "pushState"): void {
  if (hashOf(to) === location.hash) return;
  const isNewTab = to.tab !== here().tab;
  history[how](null, "", hashOf(to));
  dispatchEvent(new PopStateEvent("popstate"));
  const tabs = document.querySelector(".tabs");
  if (isNewTab && tabs && tabs.getBoundingClientRect().top < 0) tabs.scrollIntoView();
}

/** Changes a list's filters, which starts it at its first page. Typing leaves no trail for Back. */
export function refine(changes: Address): void {
  const { q = "" } = here();
  go({ ...here(), page: "", ...changes }, (changes.q ?? q) === q ? "pushState" : "replaceState");
}

export function useAddress(): Address {
  const [, setHash] = useState(location.hash);
  useLayoutEffect(() => {
    const follow = () => setHash(location.hash);
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, []);
  return here();
}

export const wholeNumber = (text: string | undefined, otherwise: number): number =>
  /^-?\d+$/.test(text ?? "") ? Number(text) : otherwise;

/** Pages count from 1 in the address. */
export const keptPage = ({ page }: Address): [number, (page: number) => void] => [
  Math.max(wholeNumber(page, 1) - 1, 0),
  (page) => go({ ...here(), page: page > 0 ? String(page + 1) : undefined }),
];

/** Without a run, it opens at the one that counted. The replay reads `moment`, and keeps it up to date. */
export const replayOf = (file: string, run?: number, move = 0): Address => ({
  ...here(),
  file,
  moment: run === undefined ? "" : `${run + 1}.${move}`,
});

export function Link({ to, ...props }: { to: Address } & Omit<AnchorHTMLAttributes, "role">) {
  const follow = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(to);
  };
  return <a {...props} href={hashOf(to)} onClick={follow} />;
}
