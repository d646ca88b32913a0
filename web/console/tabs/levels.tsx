import { useState } from "preact/hooks";
import { counted } from "../../../lib/text/wording.js";
import { useLoaded } from "../../online/use-loaded.js";
import { Card } from "../../shared/frame.js";
import { usePage } from "../../shared/paging.js";
import type { Desk } from "../data/desk.js";
import { fetchLevel, type StoredLevel } from "../data/levels.js";
import { LevelDialog } from "../levels/level-dialog.js";
import { LevelPicture } from "../levels/level-picture.js";

function Tile({ desk, level, onOpen }: { desk: Desk; level: StoredLevel; onOpen(): void }) {
  const { id, game, valid, isRecipe, files } = level;
  const { config } = desk;
  const { value: settings } = useLoaded(
    async () => (valid && !isRecipe ? fetchLevel(desk.challenge, level) : undefined),
    [JSON.stringify(files)],
  );
  const par = config.textAt("levels", id, "par");
  const worth =
    config.keywordAt("levels", id, "practice") === "true"
      ? "practice"
      : counted(Number(config.at("levels", id, "points") ?? 100), "point");
  return (
    <Card title={id}>
      <p class="muted">{[game, worth, !isRecipe && (par ? `par ${par}` : "no par")].filter(Boolean).join(" · ")}</p>
      <div class="thumbnail">
        {!valid && <p class="notice">This level is invalid, and takes no entries.</p>}
        {isRecipe && <p class="empty">Each entrant gets a level of their own.</p>}
        {settings && <LevelPicture settings={settings} />}
      </div>
      <button type="button" aria-label={`${desk.mayWrite ? "Edit" : "Open"} ${id}`} onClick={onOpen}>
        {desk.mayWrite ? "Edit" : "Open"}
      </button>
    </Card>
  );
}

export function LevelsTab({ desk }: { desk: Desk }) {
  const [opened, open] = useState<{ level?: StoredLevel }>();
  const { shown, pager } = usePage(desk.levels, 12);
  return (
    <>
      {desk.mayWrite && (
        <button type="button" class="primary" onClick={() => open({})}>
          Add a level
        </button>
      )}
      <div class="level-cards">
        {shown.map((level) => (
          <Tile key={level.id} desk={desk} level={level} onOpen={() => open({ level })} />
        ))}
      </div>
      {pager}
      {opened && <LevelDialog desk={desk} level={opened.level} onClose={() => open(undefined)} />}
    </>
  );
}
