import type { Config } from "../../challenge/config/config.js";
import { type View, type Viewer, viewFor } from "../../challenge/exports/audience.js";
import { LevelNames } from "../../challenge/folder/names.js";
import type { OpenLevel } from "../../challenge/levels/levels.js";
import { closesAtFor } from "../../challenge/marking/lateness.js";
import { PluginError, unlessPluginFails } from "../../engine/plugins/calls.js";
import { quote } from "../../text/wording.js";
import { challengeNameError } from "../store/inbox.js";
import type { Dependencies } from "../store/ports.js";
import { StoredChallenge } from "../store/stored-challenge.js";
import { Refusal } from "./refusal.js";

export const timeText = (time: number | undefined): string | undefined =>
  time === undefined ? undefined : new Date(time).toISOString();

/** A stored challenge as one request sees it. */
export class RequestContext {
  private constructor(
    readonly challenge: StoredChallenge,
    readonly config: Config,
    readonly view: View,
    /** When the request was received. */
    readonly now: number,
  ) {}

  static async open(deps: Dependencies, name: string, viewer: Viewer, now: number): Promise<RequestContext> {
    const challenge = challengeNameError(name) ? undefined : await StoredChallenge.withoutEntries(deps, name);
    if (!challenge?.levels.length) throw new Refusal("not-found", `There is no challenge ${quote(name)} with a level.`);
    const { config, problems } = await challenge.writtenConfig();
    // Without valid rules the service cannot know what may be shown or accepted.
    if (!config) {
      const detail =
        "The challenge's challenge.json has a mistake. Tell the organiser, and try again when it is mended.";
      throw new Refusal("not-ready", detail, viewer.role === "organiser" ? problems : undefined);
    }
    return new RequestContext(challenge, config, viewFor(viewer.role, config, now, viewer.entrant), now);
  }

  /** An entrant's closing time. An extension never shortens it, even if the deadline was later moved past it. */
  deadlineOf(entrant: string | undefined): number | undefined {
    return closesAtFor(entrant ?? "", this.config);
  }

  /** Finds a level's id. Before the opening it refuses every name, so that the levels' names stay hidden. */
  findLevel(name: string): string {
    if (!this.view.seesBriefs)
      throw new Refusal("not-open", `The challenge opens at ${timeText(this.config.opensAt)}.`);
    const id = new LevelNames(this.challenge.levelIds).equalTo(name);
    if (id === undefined) throw new Refusal("not-found", `The challenge has no level ${quote(name)}.`);
    return id;
  }

  /** An entrant's limit on each level that is not for practice, if there is one. */
  maxAttemptsOf(entrant = ""): number | undefined {
    const { maxAttempts, entrants } = this.config;
    return maxAttempts && maxAttempts + (entrants.get(entrant)?.extraAttempts ?? 0);
  }

  maxAttemptsOn(level: string, entrant?: string): number {
    return this.config.levels.get(level)?.practice ? Infinity : (this.maxAttemptsOf(entrant) ?? Infinity);
  }

  /** Runs code that may call a level's plug-in, and refuses the request if the plug-in fails. */
  callingPlugin<Value>(level: string, work: () => Value): Value {
    const value = unlessPluginFails(work);
    if (!(value instanceof PluginError)) return value;
    const failure = value.forPlayer(level, this.view.feedbackOn(level) === "replay");
    const refusal = new Refusal(
      "not-ready",
      `${failure} That is no fault of yours, and no attempt was used. Tell the organiser.`,
    );
    // A refusal that has a cause is also logged for the organiser.
    throw Object.assign(refusal, { cause: new Error(value.on(level)) });
  }

  /** Why a level takes no entries, whatever the time. */
  obstacleOf({ id, valid, judge }: OpenLevel): Refusal | undefined {
    if (!valid)
      return new Refusal("not-ready", "This level's settings are invalid. Tell the organiser; no attempt was used.");
    const guessable = judge?.loaded.level?.guessable;
    if (!guessable || this.config.feedback === "replay" || this.config.levels.get(id)?.practice) return undefined;
    return new Refusal("guessable-level", `This level takes no entries until the organiser mends it. ${guessable}`);
  }
}
