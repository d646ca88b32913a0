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
export function useTypedSearch(search: string, onSearch: (search: string) => void) {
  const [typed, setTyped] = useState(search);
  useEffect(() => setTyped((typed) => (typed.trim() === search ? typed : search)), [search]);
  useEffect(() => {
    if (typed.trim() === search) return undefined;
    const timer = setTimeout(() => onSearch(typed.trim()), TYPING_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  return [typed, setTyped] as const;
}
