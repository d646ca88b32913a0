import { useState } from "preact/hooks";
import type { Brief, SignUpState } from "../../../lib/api/schemas.js";
import { ApiError, Client } from "../../online/client.js";
import { hasCome } from "../../online/clock.js";
import { CopyField } from "../../online/copy-field.js";
import { download } from "../../online/download.js";
import { ErrorView, RefusalNotice } from "../../online/error-view.js";
import { SignIn } from "../../online/sign-in.js";
import { useLoaded } from "../../online/use-loaded.js";
import { fragmentOf, go, here, navigate } from "../../shared/address.js";
import { Card } from "../../shared/frame.js";
import { persisted, removeWork, setTabOnly, usePersisted } from "../persisted.js";

interface Entrant {
  entrant: string;
  token: string;
}

const storageOf = (challenge: string) => ["entrant", challenge] as const;

const UNSURE = "If the name is then taken, it was made for you: choose another, or ask the organiser for its link.";

function SignUp({ challenge, brief }: { challenge: Client; brief: Brief }) {
  const [{ isSending, error }, setResult] = useState<{ isSending?: boolean; error?: ApiError }>({});
  const send = async (event: Event & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    if (isSending) return;
    const form = new FormData(event.currentTarget);
    const [name, code] = ["name", "code"].map((field) => form.get(field)?.toString().trim());
    setResult({ isSending: true });
    const enter = (made: Entrant) => {
      setTabOnly(!form.has("remember"));
      if (form.has("remember")) persisted<Entrant>(...storageOf(brief.id)).set(made);
      go({ token: made.token, welcome: "1", tab: undefined });
    };
    await challenge
      .under("entrants")
      .post<Entrant>(JSON.stringify({ name, code }), { "content-type": "application/json" })
      .then(enter, (error: ApiError) =>
        setResult({ error: error.status ? error : new ApiError(`${error.message} ${UNSURE}`) }),
      );
  };
  return (
    <Card title="Take part">
      <form class="sign-up" onSubmit={send}>
        <label>
          Your name
          <input name="name" type="text" autocomplete="nickname" spellcheck={false} required />
        </label>
        {brief.signUp?.needsCode && (
          <label>
            Sign-up code
            <input name="code" type="text" autocomplete="off" autocapitalize="off" spellcheck={false} required />
          </label>
        )}
        <p class="muted">Your name appears on the board. You get a link in place of a password.</p>
        <label class="muted">
          <input name="remember" type="checkbox" defaultChecked /> Remember me on this device
        </label>
        <ErrorView error={error} />
        <button type="submit" class="primary" aria-disabled={isSending}>
          {isSending ? "Signing up…" : "Sign up"}
        </button>
      </form>
    </Card>
  );
}

/** The form for signing up, or the reason that the service would refuse it. */
function TakePart({ challenge, brief }: { challenge: Client; brief: Brief }) {
  // After the close, the brief no longer says whether there was a sign-up.
  const isWorthAsking = Boolean(brief.signUp) || hasCome(brief.closesAt);
  const ask = async () => (isWorthAsking ? challenge.under("sign-up").get<SignUpState>() : undefined);
  const refusal = useLoaded(ask, [isWorthAsking, Boolean(brief.signUp)]).value?.refusal;
  if (!refusal) return brief.signUp ? <SignUp challenge={challenge} brief={brief} /> : null;
  return (
    <Card title="Take part">
      <RefusalNotice refusal={refusal} />
    </Card>
  );
}

/** What the public page offers for getting in: continuing as a remembered entrant, signing up or signing in. */
export function SignUpOrIn({ challenge, brief }: { challenge: Client; brief: Brief }) {
  const [known, remember] = usePersisted<Entrant>(...storageOf(brief.id));
  const { error } = useLoaded(known && (() => new Client(known.token).under("challenges").get()), []);
  // A refused token is kept until the visitor drops it, since this may be its only copy.
  const isRevoked = error?.code === "no-token";
  const forget = ({ entrant }: Entrant) => {
    remember(undefined);
    removeWork(brief.id, entrant);
  };
  return (
    <>
      {known && (
        <Card title="Welcome back">
          {isRevoked && (
            <p class="notice">
              The link of <bdi>{known.entrant}</bdi> no longer works. Ask the organiser for a new one.
            </p>
          )}
          <div class="actions">
            {!isRevoked && (
              <button type="button" class="primary" onClick={() => go({ token: known.token, tab: undefined })}>
                Continue as <bdi>{known.entrant}</bdi>
              </button>
            )}
            <button type="button" onClick={() => forget(known)}>
              Forget me on this device
            </button>
          </div>
          <p class="muted">
            Forgetting also removes the moves that you typed and played here.
            {!isRevoked && " Only your own link then lets you in."}
          </p>
        </Card>
      )}
      {(!known || isRevoked) && (
        <>
          <TakePart challenge={challenge} brief={brief} />
          <SignIn title={brief.signUp ? "Signed up already?" : "Taking part?"} />
        </>
      )}
    </>
  );
}

/** Offers the entrant's link for saving. The service stores only a token's hash, so it cannot show the link again. */
export function OwnLink({ brief, token, onSaved }: { brief: Brief; token: string; onSaved?(): void }) {
  const link = new URL(fragmentOf({ token }), location.href).href;
  const save = () => download(`${brief.id}-link.txt`, `${brief.title}\n${brief.entrant}\n${link}\n`);
  return (
    <Card title={onSaved ? "You are in. Keep your link" : "Your link"}>
      <p>
        It is your way back in, and cannot be sent to you again. Anyone who has it can enter as you, so do not share
        this page's address.
      </p>
      <CopyField label="Your link" value={link} />
      <div class="actions">
        <button type="button" onClick={save}>
          Save as a file
        </button>
        {onSaved && (
          <button type="button" class="primary" onClick={onSaved}>
            I have kept it
          </button>
        )}
      </div>
    </Card>
  );
}

/** Lets an entrant who is signed in leave a shared computer. */
export function SignOut({ brief: { id, entrant = "" } }: { brief: Brief }) {
  const signOut = () => {
    navigate({ challenge: id }, "replace");
    // The page may have asked about unsaved work, and been told to stay.
    if (here().token) return;
    const remembered = persisted<Entrant>(...storageOf(id));
    if (remembered.get()?.entrant === entrant) remembered.set(undefined);
    removeWork(id, entrant);
  };
  return (
    <Card title="On a shared computer">
      <p>
        Signing out removes the moves that you typed and played here, and you need your link to come back. Clear the
        browser's history too, since it holds your link.
      </p>
      <button type="button" onClick={signOut}>
        Sign out
      </button>
    </Card>
  );
}
