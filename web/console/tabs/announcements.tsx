import { useRef, useState } from "preact/hooks";
import { timeOf } from "../../../lib/challenge/config/times.js";
import { anyCase, fieldOf } from "../../../lib/formats/json/edits.js";
import type { ApiError } from "../../online/client.js";
import { now } from "../../online/clock.js";
import { ErrorView } from "../../online/error-view.js";
import { Markdown } from "../../online/markdown.js";
import { Card } from "../../shared/frame.js";
import { useUnsavedWork } from "../../shared/unsaved-work.js";
import type { ConsoleContext } from "../data/context.js";
import { sendChanges } from "../data/files.js";
import { isSame, Rules } from "../data/rules.js";
import { MarkdownArea } from "../parts/form.js";
import { shortTime, storedTime, ZONE } from "../parts/times.js";
import { useAction } from "../parts/use-action.js";
import { ConfirmButton, Labelled } from "../parts/widgets.js";

const MAX_TRIES = 5;

const listIn = (rules: Rules): object[] => [rules.at("announcements") ?? []].flat();

/** Changes the latest list of announcements. That affects no points, so it is saved without a review. */
async function changeList({ challenge, config }: ConsoleContext, change: (list: object[]) => object[]): Promise<void> {
  for (let tries = 1; ; tries++) {
    const rules = await Rules.fetch(challenge, config.path);
    const list = change(listIn(rules));
    if (isSame(list, listIn(rules))) return;
    try {
      await sendChanges(challenge, [rules.with(["announcements"], list.length > 0 ? list : undefined).change]);
      return;
    } catch (error) {
      if ((error as ApiError).status !== 412 || tries === MAX_TRIES) throw error;
    }
  }
}

export function AnnouncementsTab({ context }: { context: ConsoleContext }) {
  const [text, setText] = useState("");
  const [from, setFrom] = useState("");
  const { run, onSubmit, isBusy, error } = useAction();
  useUnsavedWork(text.trim() !== "" && "the announcement that you typed");
  /** The time of a try that failed. It may be stored all the same, so a repeat must be the same announcement. */
  const tried = useRef<{ text: string; at: string } | undefined>(undefined);
  const post = async () => {
    if (tried.current?.text !== text.trim())
      tried.current = { text: text.trim(), at: `${new Date(now()).toISOString().slice(0, 19)}Z` };
    const added = { at: from ? storedTime(from) : tried.current.at, text: tried.current.text };
    await changeList(context, (list) => (list.some((each) => isSame(each, added)) ? list : [...list, added]));
    tried.current = undefined;
    setText("");
    setFrom("");
    context.done(from ? "Scheduled." : "Posted.");
  };
  const remove = async (item: object) => {
    await changeList(context, (list) => list.filter((each) => !isSame(each, item)));
    context.done("Removed.");
  };
  const posted = listIn(context.config)
    .map((item) => {
      const [at = "", text = ""] = ["at", "text"].map((name) => String(fieldOf(item, [anyCase(name)]) ?? ""));
      return { item, at: timeOf(at, context.config.timeZone) ?? 0, text };
    })
    .reverse()
    .sort((a, b) => b.at - a.at);
  return (
    <>
      {context.mayWrite && (
        <Card>
          <form onSubmit={onSubmit(post)}>
            <Labelled label="New announcement" hint="In Markdown. It appears on every entrant's page.">
              {(control) => (
                <MarkdownArea {...control} value={text} onInput={(event) => setText(event.currentTarget.value)} />
              )}
            </Labelled>
            <div class="fields">
              <Labelled label="Show it from" hint={`In ${ZONE}. If empty, at once.`}>
                {(control) => (
                  <input
                    {...control}
                    type="datetime-local"
                    value={from}
                    onInput={(event) => setFrom(event.currentTarget.value)}
                  />
                )}
              </Labelled>
            </div>
            <ErrorView error={error} />
            <button type="submit" class="primary" disabled={!text.trim()} aria-disabled={isBusy}>
              {from ? "Schedule" : "Post"}
            </button>
          </form>
        </Card>
      )}
      <Card>
        {posted.length === 0 && <p class="empty">Nothing has been announced.</p>}
        <ul class="rows">
          {posted.map(({ item, at, text }) => (
            <li key={`${at} ${text}`}>
              <div>
                <p class="muted">
                  {shortTime(at)} {at > now() && <span class="tag">scheduled</span>}
                </p>
                <Markdown text={text} />
              </div>
              {context.mayWrite && (
                <ConfirmButton label="Remove" question="Take it down?" onConfirm={() => run(() => remove(item))} />
              )}
            </li>
          ))}
        </ul>
      </Card>
    </>
  );
}
