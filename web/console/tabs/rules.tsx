import { counted } from "../../../lib/text/wording.js";
import { inputError } from "../../online/client.js";
import { ErrorView } from "../../online/error-view.js";
import { Card } from "../../shared/frame.js";
import { useUnsavedWork } from "../../shared/unsaved-work.js";
import type { ConsoleContext } from "../data/context.js";
import { fetchLevel, solve } from "../data/levels.js";
import { type Edit, type Rules, UNREADABLE_RULES } from "../data/rules.js";
import { Fields, useForm } from "../parts/form.js";
import { SaveBar } from "../parts/save-bar.js";
import { ZONE } from "../parts/times.js";
import { useAction } from "../parts/use-action.js";
import { RULE_SPECS } from "./rule-specs.js";

/** Solves each level that has no par, if scoring by efficiency needs one. */
async function missingPars({ levels, api, challenge }: ConsoleContext, rules: Rules): Promise<Edit[]> {
  if (rules.keywordAt("scoring") !== "efficiency") return [];
  const edits: Edit[] = [];
  for (const level of levels) {
    const { id, isRecipe, valid } = level;
    const path = ["levels", level.id, "par"];
    if (isRecipe || !valid || rules.at(...path) !== undefined || rules.keywordAt("levels", id, "practice") === "true")
      continue;
    const { steps, score: par = steps } = await solve(api, await fetchLevel(challenge, level));
    if (par === undefined)
      throw inputError(`That scoring needs a par for ${id}, and none could be proved. Set one under Levels.`);
    edits.push({ path, label: `Par of ${id}`, kind: "number", before: undefined, value: par });
  }
  return edits;
}

function checkPairs(rules: Rules): void {
  const has = (...path: string[]) => rules.at(...path) !== undefined;
  if (has("signUp") && !has("signUp", "most")) throw inputError("Give the places for sign-up, or clear its code too.");
  if (has("late", "dueAt") !== has("late", "perDay"))
    throw inputError("“Late after” and the cost of a late day go together. Give both or neither.");
}

export function RulesTab({ context }: { context: ConsoleContext }) {
  const form = useForm(context.config);
  const { edits } = form;
  const { onSubmit, isBusy, error } = useAction();
  useUnsavedWork(edits.length > 0 && "your changes to the rules");
  if (!context.config.isReadable) return <p class="notice">{UNREADABLE_RULES}</p>;

  const save = async () => {
    const after = context.config.edited(edits);
    checkPairs(after);
    const all = [...edits, ...(await missingPars(context, after))];
    context.propose({ title: "Changes to the rules", action: "Save", edits: all, onDone: form.reset });
  };
  return (
    <form onSubmit={onSubmit(save)}>
      <fieldset disabled={!context.mayWrite}>
        {Object.entries(RULE_SPECS).map(([title, specs]) => (
          <Card
            key={title}
            title={
              specs[0]?.kind === "time" ? (
                <>
                  {title} <span class="muted">in {ZONE}</span>
                </>
              ) : (
                title
              )
            }
          >
            <Fields form={form} specs={specs} />
          </Card>
        ))}
      </fieldset>
      {edits.length > 0 && (
        <SaveBar>
          <ErrorView error={error} />
          <div class="actions">
            <span class="grow">{counted(edits.length, "unsaved change")}</span>
            <button type="button" onClick={form.reset}>
              Discard
            </button>
            <button type="submit" class="primary" aria-disabled={isBusy}>
              Review changes
            </button>
          </div>
        </SaveBar>
      )}
    </form>
  );
}
