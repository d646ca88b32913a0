// Names under which an LMS takes files back for its students, in a zip.
import type { Sender } from "../challenge/entries/senders.js";

/** Both systems split a name at its underscores, and neither reads the label. */
const labelOf = ({ name }: Sender): string =>
  [...name.replace(/[^\p{L}\p{M}\p{N} .'-]+/gu, " ")]
    .slice(0, 40)
    .join("")
    .replace(/^[ .]+| +$/g, "");

/** Nothing if the sender is not from an LMS, or their download does not say enough. */
export function returnName(sender: Sender, file: string): string | undefined {
  const { entrant, lms, attachment } = sender;
  const label = /\p{L}/u.test(labelOf(sender)) ? labelOf(sender) : "student";
  // The closing underscore is needed before Moodle 4.1, and allowed since.
  if (lms === "moodle") return `${label}_${entrant}_assignsubmission_file_/${file}`;
  // Canvas checks that the attachment is one of this user's.
  return lms === "canvas" && attachment ? `${label}_${entrant}_${attachment}_${file}` : undefined;
}
