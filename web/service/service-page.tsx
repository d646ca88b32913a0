import { useMemo } from "preact/hooks";
import type { ServiceData } from "../../lib/pages/data.js";
import { Client } from "../online/client.js";
import { PagePlaceholder, SignIn } from "../online/sign-in.js";
import { useLoaded } from "../online/use-loaded.js";
import { type Address, fragmentOf, navigate, useAddress } from "../shared/address.js";
import { Frame } from "../shared/frame.js";
import { ContestPage } from "./contest/contest-page.js";
import { TryOut } from "./try-out.js";

function Challenges({ address }: { address: Address }) {
  const { token } = address;
  const client = useMemo(() => new Client(token).under("challenges"), [token]);
  const { value, error } = useLoaded(() => client.get<{ challenges: string[] }>(), [client]);
  if (!value) return <PagePlaceholder error={error} address={address} />;
  const id = value.challenges.find((name) => name === address.challenge) ?? value.challenges[0];
  if (id === undefined) {
    return (
      <Frame title="No challenges yet">
        <p class="empty">
          Make one in <a href={`console${fragmentOf({ token })}`}>the console</a> or with movejudge push, then reload
          this page.
        </p>
      </Frame>
    );
  }
  const choose = (challenge: string) => navigate({ token, challenge });
  return (
    <ContestPage key={id} challenge={client.under(id)} address={address}>
      {value.challenges.length > 1 && (
        <select aria-label="Challenge" value={id} onChange={(event) => choose(event.currentTarget.value)}>
          {value.challenges.map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      )}
    </ContestPage>
  );
}

export function ServicePage({ data: { samples } }: { data: ServiceData }) {
  const address = useAddress();
  const { token, challenge } = address;
  if (token) return <Challenges key={token} address={address} />;
  if (challenge)
    return <ContestPage key={challenge} challenge={new Client().under("challenges", challenge)} address={address} />;
  return (
    <Frame
      title={samples ? "Try your moves" : "Welcome"}
      subtitle={samples && "Pick a sample or bring your own files. Nothing is stored."}
    >
      {samples && <TryOut samples={samples} />}
      <SignIn />
      <p class="muted">
        For programs, there is <a href="openapi.json">the API's description</a>.
      </p>
    </Frame>
  );
}
