// A moment in the address's fragment, beside whatever else the page keeps there.
import { useLayoutEffect, useRef, useState } from "preact/hooks";

export interface Moment {
  run: number;
  position: number;
}

const NAME = "moment";
/** Safari refuses more than a few changes of address a second. */
const REST_MS = 300;

const fromAddress = (name: string): string | null => new URLSearchParams(location.hash.slice(1)).get(name);

/** Sets or removes one parameter, and adds nothing to the history. */
function putInAddress(name: string, value: string | undefined): void {
  const parameters = new URLSearchParams(location.hash.slice(1));
  if ((parameters.get(name) ?? undefined) === value) return;
  if (value === undefined) parameters.delete(name);
  else parameters.set(name, value);
  history.replaceState(history.state, "", Object.assign(new URL(location.href), { hash: String(parameters) }));
}

/** "13" is move 13 of the first run, and "2.13" that of the second. */
const textOf = ({ run, position }: Moment): string => (run > 0 ? `${run + 1}.${position}` : String(position));

export function momentInAddress(): Moment | undefined {
  const [, run = "1", position] = /^(?:([1-9]\d*)\.)?(\d+)$/.exec(fromAddress(NAME) ?? "") ?? [];
  return position ? { run: Number(run) - 1, position: Number(position) } : undefined;
}

const forgetMoment = (): void => putInAddress(NAME, undefined);

/** The parameter that says which of a page's replays is shown. Choosing another leaves the moment behind. */
export function useParameter(name: string): [value: string | null, choose: (value?: string) => void] {
  const [value, setValue] = useState(fromAddress(name));
  const read = () => setValue(fromAddress(name));
  useLayoutEffect(() => {
    addEventListener("hashchange", read);
    return () => removeEventListener("hashchange", read);
  }, []);
  const choose = (chosen?: string) => {
    forgetMoment();
    putInAddress(name, chosen);
    read();
  };
  return [value, choose];
}

/** Keeps the address at the moment, and follows a link that is pasted over it. Gives a maker of links. */
export function useAddress(isLinked: boolean, moment: Moment, go: (moment: Moment) => void): () => string {
  const written = useRef(fromAddress(NAME));
  const write = () => {
    putInAddress(NAME, textOf(moment));
    written.current = textOf(moment);
    return location.href;
  };
  const opening = useRef(textOf(moment)).current;
  useLayoutEffect(() => {
    if (!isLinked || (written.current === null && textOf(moment) === opening)) return;
    const timer = setTimeout(write, REST_MS);
    return () => clearTimeout(timer);
  }, [moment.run, moment.position]);
  useLayoutEffect(() => {
    if (!isLinked) return;
    const follow = () => {
      const linked = momentInAddress();
      if (linked) go(linked);
    };
    addEventListener("hashchange", follow);
    return () => {
      removeEventListener("hashchange", follow);
      // Any other moment came with a link to the next replay.
      if (fromAddress(NAME) === written.current) forgetMoment();
    };
  }, []);
  return write;
}
