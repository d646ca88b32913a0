import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Brief } from "../../../lib/api/schemas.js";
import type { Row } from "../../../lib/challenge/marking/standings.js";
import type { ApiError, Client } from "../../online/client.js";
import { hasCome, isAhead, surelyAfter, useTimeReached } from "../../online/clock.js";
import { ErrorView, RefusalNotice } from "../../online/error-view.js";
import { LiveBoard } from "../../online/live-board.js";
import { localTime } from "../../online/local-time.js";
import { PagePlaceholder } from "../../online/sign-in.js";
import { backOff, useLoaded } from "../../online/use-loaded.js";
import { type Address, closeDialog, fragmentOf, go, navigate, openDialog } from "../../shared/address.js";
import { Dialog } from "../../shared/dialog.js";
import { Frame, Tabs } from "../../shared/frame.js";
import { EntryReplay } from "../entry-replay.js";
import { History } from "../history.js";
import { Levels } from "../level/levels.js";
import { About, LatestAnnouncement } from "./about.js";
import { hasFreeze } from "./rules.js";
import { OwnLink, SignOut, SignUpOrIn } from "./sign-up.js";
import { hasBoard, Standing, useOwnStanding } from "./standing.js";

interface Props {
  challenge: Client;
  address: Address;
  /** Controls that an organiser sees above the tabs. */
  children?: ComponentChildren;
}

const TABS = {
  entrant: ["Levels", "History", "Board", "About"],
  organiser: ["Board", "Levels", "About"],
  public: ["About", "Board"],
};

function tabsOf(brief: Brief): string[] {
  if (brief.role !== "organiser" && isAhead(brief.opensAt)) return ["About"];
  return TABS[brief.role].filter((name) => name !== "Board" || hasBoard(brief));
}

function subtitleOf(brief: Brief): string {
  const { role, entrant, opensAt, closesAt, freezeAt, revealAt } = brief;
  const freeze = isAhead(freezeAt) ? `Board freezes ${localTime(freezeAt)}` : "Board frozen";
  return [
    role === "organiser" ? "Organiser" : entrant && `\u2068${entrant}\u2069`,
    isAhead(opensAt) && `Opens ${localTime(opensAt)}`,
    closesAt ? `${hasCome(closesAt) ? "Closed" : "Closes"} ${localTime(closesAt)}` : "No deadline",
    hasFreeze(brief) && freeze + (revealAt && hasCome(freezeAt) ? ` until ${localTime(revealAt)}` : ""),
  ]
    .filter(Boolean)
    .join(" · ");
}

type Loaded = Props & { brief: Brief; error?: ApiError; changes: number; onChange(): void };

function Contest({ challenge, address, children, brief, error, changes, onChange }: Loaded) {
  const { role, entrant, levels } = brief;
  const own = useOwnStanding(challenge, brief, changes);
  const [isNewcomer] = useState(role === "entrant" && levels.every(({ attemptsUsed }) => !attemptsUsed));
  const tabs = tabsOf(brief);
  const tab = tabs.find((name) => name === address.tab) ?? (isNewcomer && brief.description ? "About" : tabs[0]);
  const token = entrant === undefined ? undefined : address.token;
  const pickTab = (tab: string) => {
    const { token, challenge, welcome, level } = address;
    navigate({ token, challenge, welcome, tab, level });
  };
  const inspect = ({ entrant, name }: Row) => openDialog("entrant", entrant, { name });
  const history = { challenge, version: own.version, levels };
  return (
    <Frame title={brief.title} subtitle={subtitleOf(brief)} aside={<Standing brief={brief} own={own} />}>
      {role === "organiser" && (
        <div class="actions">
          {children}
          <a href={`console${fragmentOf({ token: address.token })}`}>Open the console</a>
        </div>
      )}
      <ErrorView error={error} />
      {tab !== "Levels" && <RefusalNotice refusal={brief.refusal} />}
      {token && address.welcome && <OwnLink brief={brief} token={token} onSaved={() => go({ welcome: undefined })} />}
      {tab !== "About" && <LatestAnnouncement brief={brief} />}
      {tabs.length > 1 && <Tabs names={tabs} current={tab ?? ""} onPick={pickTab} />}
      {tabs.includes("Levels") && (
        <Levels
          challenge={challenge}
          brief={brief}
          history={history}
          marks={own.marks}
          chosen={address.level}
          onEntered={onChange}
          isShown={tab === "Levels"}
        />
      )}
      {tab === "History" && entrant && <History {...history} entrant={entrant} />}
      {tab === "Board" && (
        <LiveBoard
          key={hasCome(brief.revealAt)}
          challenge={challenge}
          self={entrant}
          revealAt={brief.revealAt}
          onEntrant={role === "organiser" ? inspect : undefined}
        />
      )}
      {tab === "About" && (
        <About brief={brief}>
          {role === "public" ? (
            <SignUpOrIn challenge={challenge} brief={brief} />
          ) : (
            token && (
              <>
                {!address.welcome && <OwnLink brief={brief} token={token} />}
                <SignOut brief={brief} />
              </>
            )
          )}
        </About>
      )}
      {role === "organiser" && address.entrant && (
        <Dialog key={address.entrant} title={address.name ?? address.entrant} onClose={() => closeDialog("entrant")}>
          <History {...history} entrant={address.entrant} />
        </Dialog>
      )}
      {address.replay && <EntryReplay key={address.replay} challenge={challenge} address={address} />}
    </Frame>
  );
}

export function ContestPage(props: Props) {
  const [changes, setChanges] = useState(0);
  const onChange = () => setChanges((count) => count + 1);
  const { value: brief, error } = useLoaded(() => props.challenge.get<Brief>(), [changes], backOff(8000, 60_000));
  const { opensAt, closesAt, freezeAt, revealAt, late, levels = [] } = brief ?? {};
  // Only the service says whether an entry is taken, so it is asked again once its own clock has surely passed these.
  const limits = [closesAt, ...levels.map(({ nextAttemptAt }) => nextAttemptAt)];
  useTimeReached([opensAt, freezeAt, revealAt, late?.dueAt, ...limits, ...limits.map(surelyAfter)], onChange);
  if (brief) return <Contest {...props} brief={brief} error={error} changes={changes} onChange={onChange} />;
  return (
    <PagePlaceholder error={error} address={props.address}>
      {props.children}
    </PagePlaceholder>
  );
}
