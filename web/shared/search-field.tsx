import { useEffect, useState } from "preact/hooks";

const TYPING_MS = 300;

export const SearchField = ({
  label,
  value,
  onInput,
}: {
  label: string;
  value: string;
  onInput(typed: string): void;
}) => (
  <input
    type="search"
    aria-label={label}
    placeholder={label}
    value={value}
    onInput={(event) => onInput(event.currentTarget.value)}
  />
);

/** The text of a search field, debounced because each search is a request to the service. */
export function useTypedSearch(sought: string, onSearch: (search: string) => void) {
  const [typed, setTyped] = useState(sought);
  useEffect(() => setTyped((typed) => (typed.trim() === sought ? typed : sought)), [sought]);
  useEffect(() => {
    if (typed.trim() === sought) return undefined;
    const timer = setTimeout(() => onSearch(typed.trim()), TYPING_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  return [typed, setTyped] as const;
}
