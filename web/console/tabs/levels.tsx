import { counted } from "../../../lib/text/wording.js";
import { useLoaded } from "../../online/use-loaded.js";
import { useDialog } from "../../shared/dialog.js";
import { Card } from "../../shared/frame.js";
import { usePage } from "../../shared/paging.js";
import type { ConsoleContext } from "../data/context.js";
import { fetchLevel, type StoredLevel } from "../data/levels.js";
import { LevelDialog, UNNAMED } from "../levels/level-dialog.js";
import { LevelPicture } from "../levels/level-picture.js";

function LevelCard({ context, level, onOpen }: { context: ConsoleContext; level: StoredLevel; onOpen(): void }) {
  const { id, game, valid, isRecipe, isHidden, files } = level;
  const { config } = context;
  const { value: settings } = useLoaded(
    async () => (valid && !isRecipe ? fetchLevel(context.challenge, level) : undefined),
    [JSON.stringify(files)],
  );
  const par = config.textAt("levels", id, "par");
  const takesPrograms = config.isOn("levels", id, "program");
  const worth =
    config.keywordAt("levels", id, "practice") === "true"
      ? "practice"
      : counted(Number(config.at("levels", id, "points") ?? 100), "point");
  return (
    <Card title={id}>
      <p class="muted">
        {[game, worth, !isRecipe && (par ? `par ${par}` : "no par"), takesPrograms && "programs"]
          .filter(Boolean)
          .join(" · ")}
        {isHidden && <span class="tag warning">hidden from entrants</span>}
      </p>
      <div class="thumbnail">
        {!valid && <p class="notice">This level is invalid, and takes no entries.</p>}
        {isRecipe && (
          <p class="empty">
            {takesPrograms ? "Every program meets the same draws." : "Each entrant gets a level of their own."}
          </p>
        )}
        {settings && <LevelPicture settings={settings} />}
      </div>
      <button type="button" aria-label={`${context.mayWrite ? "Edit" : "Open"} ${id}`} onClick={onOpen}>
        {context.mayWrite ? "Edit" : "Open"}
      </button>
    </Card>
  );
}

export function LevelsTab({ context }: { context: ConsoleContext }) {
  const [opened, open] = useDialog("edit");
  const edited = context.levels.find(({ id }) => id === opened);
  const hidden = context.levels.filter(({ isHidden }) => isHidden).length;
  const { shown, pager } = usePage(context.levels, 12);
  return (
    <>
      {hidden > 0 && (
        <p class="notice">
          {counted(hidden, "level is", "levels are")} hidden from entrants, who get the rules but not the layout. To
          show every level, set “Entrants see” under Rules to “The level, and replays”. A practice level is always
          shown.
        </p>
      )}
      {context.mayWrite && (
        <button type="button" class="primary" onClick={() => open(UNNAMED)}>
          Add a level
        </button>
      )}
      <div class="level-cards">
        {shown.map((level) => (
          <LevelCard key={level.id} context={context} level={level} onOpen={() => open(level.id)} />
        ))}
      </div>
      {pager}
      {(edited || opened === UNNAMED) && (
        <LevelDialog key={opened} context={context} level={edited} onClose={() => open(undefined)} />
      )}
    </>
  );
}
