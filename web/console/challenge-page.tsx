import { useRef, useState } from "preact/hooks";
import type { Overview } from "../../lib/api/routes/admin/schemas.js";
import { timeOf } from "../../lib/challenge/config/times.js";
import type { Losses } from "../../lib/service/admin/log.js";
import type { Client } from "../online/client.js";
import { now } from "../online/clock.js";
import { ErrorView } from "../online/error-view.js";
import { localTime } from "../online/local-time.js";
import { PagePlaceholder } from "../online/sign-in.js";
import { useLoaded } from "../online/use-loaded.js";
import { type Address, fragmentOf, navigate } from "../shared/address.js";
import { useDialog, useTransientDialog } from "../shared/dialog.js";
import { Frame, Tabs } from "../shared/frame.js";
import { ProblemList } from "../shared/problems.js";
import { type ConsoleContext, linkTo, type Proposal } from "./data/context.js";
import { Rules } from "./data/rules.js";
import { EntrantDialog } from "./entrants/entrant-dialog.js";
import { AnyReplay } from "./parts/any-replay.js";
import { LateLosses } from "./parts/losses.js";
import { Review } from "./parts/review.js";
import { ActivityTab } from "./tabs/activity.js";
import { AnnouncementsTab } from "./tabs/announcements.js";
import { CopiesTab } from "./tabs/copies.js";
import { EntrantsTab } from "./tabs/entrants.js";
import { FilesTab } from "./tabs/files.js";
import { LevelsTab } from "./tabs/levels.js";
import { LogTab } from "./tabs/log.js";
import { RulesTab } from "./tabs/rules.js";
import { StandingsTab } from "./tabs/standings.js";

const TABS = {
  Activity: ActivityTab,
  Standings: StandingsTab,
  Entrants: EntrantsTab,
  Levels: LevelsTab,
  Rules: RulesTab,
  Announcements: AnnouncementsTab,
  Copies: CopiesTab,
  Files: FilesTab,
  Log: LogTab,
};
/** Once opened, these tabs stay mounted but hidden, since they hold typed text or links that are shown only once. */
const STAY_MOUNTED = ["Rules", "Announcements", "Entrants"];

function stateOf(rules: Rules): string {
  const [opens, closes] = ["opensAt", "closesAt"].map((field) => timeOf(rules.textAt(field) ?? "", rules.timeZone));
  const at = (time: number) => localTime(new Date(time).toISOString());
  if (opens !== undefined && now() < opens) return `Opens ${at(opens)}`;
  if (closes === undefined) return "Open, with no deadline";
  return now() > closes ? `Closed ${at(closes)}` : `Open until ${at(closes)}`;
}

export function ChallengePage({ api, id, address }: { api: Client; id: string; address: Address }) {
  const { token = "" } = address;
  const challenge = api.under("challenges", id);
  const tab = Object.keys(TABS).find((name) => name.toLowerCase() === address.tab) ?? "Activity";
  const seen = useRef(new Set<string>()).current.add(tab);
  const [{ version, message }, setLastChange] = useState({ version: 0, message: "" });
  const { value, error } = useLoaded(async () => {
    const overview = await challenge.under("overview").get<Overview>();
    return { ...overview, version, config: await Rules.fetch(challenge, overview.rules?.path) };
  }, [version, tab]);
  const [proposal, propose] = useTransientDialog<Proposal>("review");
  const [lateLosses, showLateLosses] = useTransientDialog<Losses | null>("saved");
  const [entrant, openEntrant] = useDialog("entrant");
  const [watched, watch] = useDialog("replay");
  const back = <a href={fragmentOf({ token })}>All challenges</a>;
  if (!value)
    return (
      <PagePlaceholder error={error} address={address}>
        {back}
      </PagePlaceholder>
    );

  const done = (message = "") => setLastChange((old) => ({ version: old.version + 1, message }));
  const context: ConsoleContext = { ...value, id, token, api, challenge, version, propose, done, openEntrant, watch };
  const { config } = context;
  const isPublic = config.keywordAt("board") === "public" || config.at("signUp") !== undefined;
  const errors = context.problems.filter(({ severity }) => severity === "error");
  const subtitle = (
    <>
      {stateOf(config)}
      {!context.mayWrite && <span class="tag">read-only token</span>}
    </>
  );
  const links = (
    <p class="actions links">
      {back}
      {isPublic && (
        <a href={linkTo({ challenge: id })} target="_blank" rel="noreferrer">
          The public page, to share
        </a>
      )}
    </p>
  );
  return (
    <Frame title={config.textAt("title")?.trim() || id} subtitle={subtitle} aside={links}>
      <Tabs
        names={Object.keys(TABS)}
        current={tab}
        onPick={(name) => navigate({ token, challenge: id, tab: name.toLowerCase() })}
      />
      <ErrorView error={error} />
      {errors.length > 0 && (
        <div class="notice">
          <p>The challenge has mistakes that keep entries out. Mend them under Rules, Levels or Files.</p>
          <ProblemList problems={errors} />
        </div>
      )}
      {Object.entries(TABS).map(
        ([name, Tab]) =>
          (name === tab || (STAY_MOUNTED.includes(name) && seen.has(name))) && (
            <div key={name} hidden={name !== tab}>
              <Tab context={context} isShown={name === tab} />
            </div>
          ),
      )}
      {entrant !== undefined && (
        <EntrantDialog key={entrant} context={context} entrant={entrant} onClose={() => openEntrant(undefined)} />
      )}
      {watched !== undefined && (
        <AnyReplay key={watched} context={context} path={watched} onClose={() => watch(undefined)} />
      )}
      {proposal && (
        <Review
          context={context}
          proposal={proposal}
          onClose={() => propose(undefined)}
          onLateLosses={showLateLosses}
        />
      )}
      {lateLosses !== undefined && <LateLosses losses={lateLosses} onClose={() => showLateLosses()} />}
      <p class="toast" role="status">
        {value.version === version && message && <span key={version}>{message}</span>}
      </p>
    </Frame>
  );
}
