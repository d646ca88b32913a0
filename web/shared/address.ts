// What a page shows follows from the URL's fragment, which survives a reload and never reaches a server's log.
// An open dialog is a parameter. The parameters after it are its own state, and go when it closes.
import { useLayoutEffect, useState } from "preact/hooks";
import { mayDropWork } from "./unsaved-work.js";

export type Address = Partial<Record<string, string>>;

type How = "push" | "replace";

export const addressIn = (fragment: string): Address =>
  Object.fromEntries(new URLSearchParams(fragment.replace(/^#/, "")));

/** Writes an address as a URL fragment, leaving out empty parameters. */
export const fragmentOf = (address: Address): string =>
  `#${new URLSearchParams(Object.entries(address).filter((part): part is [string, string] => Boolean(part[1])))}`;

export const urlOf = (address: Address): string =>
  location.href.replace(/#.*/, "") + fragmentOf(address).replace(/^#$/, "");

export const wholeNumber = (text: string | undefined, otherwise: number): number =>
  /^-?\d+$/.test(text ?? "") ? Number(text) : otherwise;

let current: Address | undefined;
const listeners = new Set<(address: Address) => void>();

/** Going back is asynchronous, so the page changes at once, and changes to the history wait here for their turn. */
let historyChanges = Promise.resolve();
let onWentBack: (() => void) | undefined;

const AT_UNLOAD = "movejudge-address";

/** For changes that the address has not been given yet when the page unloads. A reload would not see them there. */
export function keepOverReload(changes: Address): void {
  try {
    sessionStorage.setItem(AT_UNLOAD, JSON.stringify(changes));
  } catch {
    // Without storage, a reload goes by the address alone.
  }
}

function restoreAfterReload(): void {
  try {
    const changes = sessionStorage.getItem(AT_UNLOAD);
    sessionStorage.removeItem(AT_UNLOAD);
    const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    if (changes && load?.type === "reload") record({ ...addressIn(location.hash), ...JSON.parse(changes) }, "replace");
  } catch {
    // Without storage, nothing was kept.
  }
}

export function here(): Address {
  if (!current) {
    restoreAfterReload();
    current = addressIn(location.hash);
    addEventListener("popstate", followHistory);
  }
  return current;
}

/** Returns false if the user chose to stay, because of unsaved work. */
function show(to: Address): boolean {
  const address = addressIn(fragmentOf(to));
  if (!mayDropWork((name) => address[name] !== here()[name])) return false;
  current = address;
  for (const listener of listeners) listener(address);
  return true;
}

function changeHistory(change: () => void | Promise<void>): void {
  historyChanges = historyChanges.then(change).catch(reportError);
}

function record(address: Address, how: How): void {
  if (how === "push") history.pushState({ isPushed: true }, "", urlOf(address));
  else history.replaceState(history.state, "", urlOf(address));
}

function followHistory(): void {
  if (onWentBack) onWentBack();
  else if (!show(addressIn(location.hash))) record(here(), "push");
  onWentBack = undefined;
}

export function navigate(to: Address, how: How = "push"): void {
  if (fragmentOf(to) !== fragmentOf(here()) && show(to)) changeHistory(() => record(to, how));
}

/** Changes the given parameters, and keeps the others. */
export const go = (changes: Address, how?: How): void => navigate({ ...here(), ...changes }, how);

/** The address without this dialog and those above it. */
function beneath(dialog: string): Address {
  const { token, challenge, tab } = here();
  const parts = Object.entries(here());
  const index = parts.findIndex(([name]) => name === dialog);
  return index < 0 ? here() : { ...Object.fromEntries(parts.slice(0, index)), token, challenge, tab };
}

/** A dialog has one entry in the history, whatever it goes on to show, so that Back closes it. */
export function openDialog(name: string, value: string, state?: Address): void {
  navigate({ ...beneath(name), [name]: value, ...state }, here()[name] ? "replace" : "push");
}

/** Goes back past the dialog's entries. An entry that came from a pasted link is replaced, so as to stay on the page. */
export function closeDialog(name: string): void {
  const to = beneath(name);
  if (!here()[name] || !show(to)) return;
  changeHistory(async () => {
    while (history.state?.isPushed && addressIn(location.hash)[name]) {
      await new Promise<void>((resolve) => {
        onWentBack = resolve;
        history.back();
      });
    }
    record(to, "replace");
  });
}

export function useAddress(): Address {
  const [, setAddress] = useState(here);
  useLayoutEffect(() => {
    listeners.add(setAddress);
    setAddress(here());
    return () => void listeners.delete(setAddress);
  }, []);
  return here();
}
