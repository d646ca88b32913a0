import type { AnchorHTMLAttributes } from "preact";
import { type Address, fragmentOf, go, here, navigate } from "../shared/address.js";

/** Changes a list's filters and returns to its first page. Typing a search adds no history entry. */
export function refine(changes: Address): void {
  const { q = "" } = here();
  go({ page: "", ...changes }, (changes.q ?? q) === q ? "push" : "replace");
}

/** The address of a file's replay, by default at the run that counted. */
export const replayOf = (file: string, run?: number, move = 0): Address => ({
  ...here(),
  file,
  moment: run === undefined ? "" : `${run + 1}.${move}`,
});

export function Link({ to, ...props }: { to: Address } & Omit<AnchorHTMLAttributes, "role">) {
  const follow = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const isNewTab = to.tab !== here().tab;
    navigate(to);
    const tabs = document.querySelector(".tabs");
    if (isNewTab && tabs && tabs.getBoundingClientRect().top < 0) tabs.scrollIntoView();
  };
  return <a {...props} href={fragmentOf(to)} onClick={follow} />;
}
