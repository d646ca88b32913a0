import { Client } from "../online/client.js";
import { PagePlaceholder, SignIn } from "../online/sign-in.js";
import { useLoaded } from "../online/use-loaded.js";
import { type Address, fragmentOf, useAddress } from "../shared/address.js";
import { Card, Frame } from "../shared/frame.js";
import { ChallengePage } from "./challenge-page.js";
import { NewChallenge } from "./start/new-challenge.js";

function Challenges({ api, address }: { api: Client; address: Address }) {
  const { token } = address;
  const { value, error } = useLoaded(async () => {
    const { mayWrite } = await api.under("staff").get<{ mayWrite: boolean }>();
    return { mayWrite, ...(await api.under("challenges").get<{ challenges: string[] }>()) };
  }, []);
  if (!value) return <PagePlaceholder error={error} address={address} />;
  const { challenges, mayWrite } = value;
  return (
    <Frame title="Console" subtitle="Keep this page's address to yourself: it holds your token.">
      {challenges.length > 0 && (
        <Card title="Challenges">
          <ul class="challenges">
            {challenges.map((challenge) => (
              <li key={challenge}>
                <a href={fragmentOf({ token, challenge })}>{challenge}</a>
              </li>
            ))}
          </ul>
        </Card>
      )}
      {mayWrite ? (
        <NewChallenge api={api} taken={challenges} />
      ) : (
        <p class="muted">
          This token can only read. To make or change a challenge, get one from “movejudge token issue --admin”.
        </p>
      )}
    </Frame>
  );
}

export function ConsolePage() {
  const address = useAddress();
  const { token, challenge } = address;
  const api = new Client(token);
  if (token && challenge)
    return <ChallengePage key={`${token}/${challenge}`} api={api} id={challenge} address={address} />;
  if (token) return <Challenges key={token} api={api} address={address} />;
  return (
    <Frame title="Console" subtitle="For organisers. “movejudge token issue --admin” gives you a token.">
      <SignIn title="Sign in" />
    </Frame>
  );
}
