import { useRef, useState } from "preact/hooks";

export function CopyField({ label, value, onCopy }: { label: string; value: string; onCopy?(): void }) {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<string>();
  // `navigator.clipboard` exists only under HTTPS, so `execCommand` is the fallback.
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(value);
      setCopied(value);
      onCopy?.();
    } catch {
      field.current?.select();
      if (document.execCommand("copy")) setCopied(value);
    }
  };
  return (
    <div class="actions">
      <input ref={field} type="text" aria-label={label} readOnly value={value} onCopy={onCopy} />
      <button type="button" aria-live="polite" onClick={copy}>
        {copied === value ? "Copied" : "Copy"}
      </button>
    </div>
  );
}
