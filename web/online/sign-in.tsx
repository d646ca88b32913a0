import type { ComponentChildren } from "preact";
import { type Address, addressIn, navigate } from "../shared/address.js";
import { Card, Frame } from "../shared/frame.js";
import type { ApiError } from "./client.js";
import { ErrorView } from "./error-view.js";

export function SignIn({ title = "Taking part in a challenge?" }: { title?: string }) {
  const open = (event: Event & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    const pasted = String(new FormData(event.currentTarget).get("token")).trim();
    const fragment = pasted.split("#")[1];
    navigate(fragment === undefined ? { token: pasted } : addressIn(fragment));
  };
  return (
    <Card title={title}>
      <p class="muted">Open your own link, or paste it or your token here.</p>
      <form class="actions" onSubmit={open}>
        <input name="token" type="text" aria-label="Link or token" autocomplete="off" spellcheck={false} required />
        <button type="submit">Open</button>
      </form>
    </Card>
  );
}

function titleOf(error: ApiError, { token }: Address): string {
  if (error.isTransient) return "Waiting for the service";
  if (error.status !== 401) return "This challenge cannot be opened";
  return token ? "This link does not work" : "This challenge needs your own link";
}

/** Shown while a page has not loaded. It calls a link broken only if the service has answered 401. */
export function PagePlaceholder({
  error,
  address,
  children,
}: {
  error?: ApiError;
  address: Address;
  children?: ComponentChildren;
}) {
  const isRefused = error?.status === 401;
  return (
    <Frame title={error ? titleOf(error, address) : "Loading…"}>
      {children}
      {isRefused && !address.token ? (
        <p>It is not public, or there is none of that name. Ask the organiser for a link.</p>
      ) : (
        <ErrorView error={error} />
      )}
      {error?.isTransient && <p class="muted">This page keeps trying.</p>}
      {isRefused && <SignIn />}
    </Frame>
  );
}
