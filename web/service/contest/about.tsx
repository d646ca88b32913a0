import type { ComponentChildren } from "preact";
import type { Brief } from "../../../lib/api/schemas.js";
import { counted } from "../../../lib/text/wording.js";
import { localTime } from "../../online/local-time.js";
import { Markdown } from "../../online/markdown.js";
import { Card } from "../../shared/frame.js";
import { usePersisted } from "../persisted.js";
import { rulesOf } from "./rules.js";

type Announcement = NonNullable<Brief["announcements"]>[number];

const announcementOf = ({ at, text }: Announcement) => (
  <div key={at + text}>
    <p class="muted">{localTime(at)}</p>
    <Markdown text={text} />
  </div>
);

/** Shows the newest announcement that has not been dismissed on this device. */
export function LatestAnnouncement({ brief: { id, announcements = [] } }: { brief: Brief }) {
  const [seen = [], setSeen] = usePersisted<string[]>("announcements", id);
  const keyOf = ({ at, text }: Announcement) => at + text;
  const [newest, ...more] = announcements.filter((each) => !seen.includes(keyOf(each)));
  return (
    <section aria-label="Announcement" aria-live="polite" class="news">
      {newest && (
        <div class="notice">
          <div>
            {announcementOf(newest)}
            {more.length > 0 && <p class="muted">{more.length} more under About.</p>}
          </div>
          <button type="button" onClick={() => setSeen(announcements.map(keyOf))}>
            Dismiss
          </button>
        </div>
      )}
    </section>
  );
}

/** `children` go beside the text. */
export function About({ brief, children }: { brief: Brief; children: ComponentChildren }) {
  const { description, announcements = [] } = brief;
  return (
    <div class="about">
      <div>
        {description && (
          <Card title="About this challenge">
            <Markdown text={description} />
          </Card>
        )}
        {announcements.length > 0 && <Card title="Announcements">{announcements.map(announcementOf)}</Card>}
        {brief.role === "public" && brief.levels.length > 0 && (
          <Card title="Levels">
            <ul class="rules">
              {brief.levels.map(({ id, game, points, practice, program }) => (
                <li key={id}>
                  <b>{id}</b>:{" "}
                  {[game, program && "takes a program", practice ? "for practice" : counted(points, "point")]
                    .filter(Boolean)
                    .join(", ")}
                </li>
              ))}
            </ul>
          </Card>
        )}
        <Card title="Rules">
          <ul class="rules">
            {rulesOf(brief).map((rule) => (
              <li key={rule}>{rule}</li>
            ))}
          </ul>
        </Card>
      </div>
      {children && <aside>{children}</aside>}
    </div>
  );
}
