import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { closeDialog, openDialog, useAddress } from "./address.js";

/** What a dialog shows, as a parameter of the address. Setting it to nothing closes the dialog. */
export const useDialog = (name: string): [value: string | undefined, set: (value?: string) => void] => [
  useAddress()[name],
  (value) => (value ? openDialog(name, value) : closeDialog(name)),
];

/** The same for content that an address cannot hold. Back closes such a dialog, and reload and Forward leave it closed. */
export function useTransientDialog<Content>(name: string): [content: Content | undefined, set: (to?: Content) => void] {
  const [parameter, setParameter] = useDialog(name);
  const [content, setContent] = useState<Content>();
  useLayoutEffect(() => {
    if (!parameter) setContent(undefined);
    else if (content === undefined) closeDialog(name);
  }, [parameter]);
  const set = (to?: Content) => {
    if (to !== undefined) setContent(to);
    setParameter(to === undefined ? undefined : "open");
  };
  return [parameter ? content : undefined, set];
}

/**
 * The browser's own modal, which keeps the focus inside, closes on Escape and gives the focus back. It stays open until
 * it is unmounted, since `onClose` may ask first.
 */
export function Dialog({ title, onClose, children }: { title: string; onClose(): void; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  // A modal inside a hidden element would block the page without being seen.
  useLayoutEffect(() => {
    if (dialog.current?.closest("[hidden]")) onClose();
  });
  const onEscape = () => {
    if (!dialog.current?.isConnected || dialog.current.open) return;
    // Chromium closes together all the dialogs that opened without a click, as on a reload. The top one hears first.
    for (const each of document.querySelectorAll<HTMLDialogElement>("dialog:not([open])")) each.showModal();
    onClose();
  };
  return (
    <dialog ref={dialog} aria-label={title} onClose={onEscape}>
      <header>
        <h2 tabIndex={-1} autofocus>
          {title}
        </h2>
        <button type="button" onClick={onClose}>
          Close
        </button>
      </header>
      {children}
    </dialog>
  );
}
