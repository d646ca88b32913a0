import { useState } from "preact/hooks";
import { here, urlOf } from "../../shared/address.js";

/**
 * A button that copies the page's address, once `onCopy` has brought it up to date.
 * Give it a new `key` for each moment, which resets its label.
 */
export function CopyLink({ onCopy }: { onCopy(): void }) {
  const [label, setLabel] = useState("Copy link");
  const copy = async () => {
    try {
      onCopy();
      await navigator.clipboard.writeText(urlOf({ ...here(), token: undefined }));
      setLabel("Copied");
    } catch {
      setLabel("Copy the address");
    }
  };
  return (
    <button type="button" title="A link to this moment" aria-live="polite" onClick={copy}>
      {label}
    </button>
  );
}
