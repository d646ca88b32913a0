// Keeps a replay's run and position in the address.

import { useLayoutEffect, useRef } from "preact/hooks";
import { go, here, keepOverReload, useAddress } from "../../shared/address.js";

export interface Moment {
  run: number;
  position: number;
}

/** The delay before the address is updated, because Safari refuses more than a few changes a second. */
const DEBOUNCE_MS = 300;

/** "13" is move 13 of the first run, and "2.13" that of the second. */
export const momentText = ({ run, position }: Moment): string =>
  run > 0 ? `${run + 1}.${position}` : String(position);

export function momentInAddress(): Moment | undefined {
  const [, run = "1", position] = /^(?:([1-9]\d*)\.)?(\d+)$/.exec(here().moment ?? "") ?? [];
  return position ? { run: Number(run) - 1, position: Number(position) } : undefined;
}

/** Keeps the address in step with the moment, and follows a pasted link. It returns a function that writes at once. */
export function useMomentInAddress(moment: Moment, seek: (moment: Moment) => void): () => void {
  const inAddress = useAddress().moment;
  const text = momentText(moment);
  const written = useRef(inAddress);
  const opening = useRef(text).current;
  const write = () => {
    written.current = text;
    go({ moment: text }, "replace");
  };
  useLayoutEffect(() => {
    if (written.current === undefined && text === opening) return;
    const timer = setTimeout(write, DEBOUNCE_MS);
    const keep = () => keepOverReload({ moment: text });
    addEventListener("pagehide", keep);
    return () => {
      clearTimeout(timer);
      removeEventListener("pagehide", keep);
    };
  }, [text]);
  useLayoutEffect(() => {
    const linked = momentInAddress();
    if (linked && inAddress !== written.current) seek(linked);
    written.current = inAddress;
  }, [inAddress]);
  return write;
}
