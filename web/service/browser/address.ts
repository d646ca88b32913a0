// Where the reader is stands in the address's fragment, which survives a reload and never reaches a server's log.
import { useLayoutEffect, useState } from "preact/hooks";

export type Address = Partial<Record<"token" | "challenge" | "tab" | "level" | "welcome", string>>;

export const addressIn = (fragment: string): Address => Object.fromEntries(new URLSearchParams(fragment));

const current = (): Address => addressIn(location.hash.slice(1));

export const fragmentOf = (address: Address): string =>
  `#${new URLSearchParams(Object.entries(address).filter(([, value]) => value !== undefined))}`;

/** Changes those parts, and leaves the others. */
export function go(changes: Address): void {
  location.hash = fragmentOf({ ...current(), ...changes });
  // The browser's own event comes later, when a key may already have been pressed on the old screen.
  dispatchEvent(new Event("hashchange"));
}

export function useAddress(): Address {
  const [address, setAddress] = useState(current);
  useLayoutEffect(() => addEventListener("hashchange", () => setAddress(current())), []);
  return address;
}
