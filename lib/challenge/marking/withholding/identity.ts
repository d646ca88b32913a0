// Grades that are withheld because it is not sure whose files these are.
import { groupBy } from "../../../text/collections.js";
import { quote } from "../../../text/wording.js";
import type { Config } from "../../config/config.js";
import { MOVE_DOWNLOAD } from "../../entries/download-names.js";
import { isUsualStem } from "../../entries/wrappers.js";
import { splitAtZip } from "../../folder/paths.js";
import type { Tally } from "../tally.js";
import {
  levelIdsOf,
  levelsAtStake,
  type MarkedEntrant,
  overrideOn,
  quotedList,
  type WithholdReason,
} from "./shared.js";

/** Gradescope's metadata for a submission is damaged. */
export function* unknownSenders({ senders }: MarkedEntrant): Generator<WithholdReason> {
  const [error] = senders.flatMap((sender) => sender.metadataError ?? []).sort();
  if (!error) return;
  yield {
    why: `It is not known who sent this, and when. ${error}`,
    remedy: "Export the submissions again, or mend that file.",
  };
}

/** A Canvas file's name fits two user ids, or one id appears with two names. */
export function* ambiguousIds(marked: MarkedEntrant): Generator<WithholdReason> {
  const { entrant, senders } = marked;
  if (!senders.some(({ lms }) => lms)) return;
  const labels = new Map(senders.flatMap(({ lms, name }) => (lms ? [[`${lms} ${name}`, name]] : [])));
  const otherId = senders.every((sender) => sender.otherId)
    ? senders.map((sender) => sender.otherId).sort()[0]
    : undefined;
  if ((labels.size < 2 && !otherId) || levelsAtStake(marked).length === 0) return;
  yield otherId
    ? {
        why: `The files' names fit both the user ids ${entrant} and ${otherId}.`,
        remedy: "Give the Canvas export to --gradebook, or copy the files to entries/<the right id>/.",
      }
    : {
        why: `The id ${quote(entrant)} stands beside ${quotedList([...labels.values()].sort(), "and")}.`,
        remedy: `Grade their downloads apart, or ${overrideOn(marked, levelsAtStake(marked))}.`,
      };
}

/** Several people's files may have been counted as one entrant's. */
export function* mergedEntrants(marked: MarkedEntrant): Generator<WithholdReason> {
  const files = [...marked.entries, ...marked.skipped, ...marked.failed];
  if (marked.senders.every(({ lms }) => lms) || levelsAtStake(marked).length === 0) return;
  const isNoName = isUsualStem(marked.entrant) || (marked.config.programs.size > 0 && /^main$/i.test(marked.entrant));
  if (files.some(({ path }) => marked.misplaced.has(path)))
    yield {
      why: "Their files are named as in a Canvas or Moodle download, but were not read as one.",
      remedy: MOVE_DOWNLOAD,
    };
  else if (isNoName && new Set(files.map(({ path }) => splitAtZip(path).outer)).size > 1)
    yield {
      why: `Files from several places count as the one entrant ${quote(marked.entrant)}.`,
      remedy: "Put each entrant's zip at entries/<entrant>.zip.",
    };
}

/** One person may appear as two entrants: by id in a download, and by name in `entries/`. */
export function* duplicateEntrants(marked: MarkedEntrant): Generator<WithholdReason> {
  const { entrant, namesakes } = marked;
  if (namesakes.length === 0 || levelsAtStake(marked).length === 0) return;
  yield {
    why: `${quote(entrant)} may be the same person as ${quotedList(namesakes, "or")}.`,
    remedy: "If so, move the files into entries/<their id in the download>/. If not, rename that folder.",
  };
}

/** Fewer entrants than this may well all lose. */
const FEWEST_SUSPICIOUS_LOSERS = 3;

/**
 * The recipes that several entrants from a download answered and none of them won, as happens when the levels were
 * handed out by login and the download goes by id. An override for one of them shows that the organiser has looked.
 */
export function unwonRecipesOf({ entries }: Tally, { overrides }: Config): string[] {
  const drawn = entries.filter(({ sender, summary }) => sender.lms && summary.par !== undefined && summary.runs > 0);
  return [...groupBy(drawn, ({ level }) => level)].flatMap(([level, answers]) => {
    const entrants = new Set(answers.map(({ sender }) => sender.entrant));
    const isWon = answers.some(({ summary }) => summary.wins > 0 || summary.joined?.wins);
    const isChecked = [...entrants].some((entrant) => overrides.get(entrant)?.has(level));
    return entrants.size < FEWEST_SUSPICIOUS_LOSERS || isWon || isChecked ? [] : level;
  });
}

/** The entrant's answers may be for levels that were drawn for another name. */
export function* otherDraws(marked: MarkedEntrant): Generator<WithholdReason> {
  const isAnswered = (id: string) => marked.entries.some(({ level, sender }) => level === id && sender.lms);
  const levels = marked.unwonRecipes.filter((id) => isAnswered(id) && levelsAtStake(marked).includes(id));
  if (levels.length === 0) return;
  yield {
    why: `Nobody in the download won ${quotedList(levels, "or")}, so the levels may have been handed out under other names.`,
    remedy: `If so, grade each student's files in entries/<the name on their handout>/ instead. If not, ${overrideOn(marked, levels)}, which releases the others too.`,
  };
}

/** A handout trims its entrant's name, but a recipe draws for the name as it stands in a path. */
export function* spacesInName(marked: MarkedEntrant): Generator<WithholdReason> {
  const { entrant, entries } = marked;
  if (entrant === entrant.trim()) return;
  const lost = entries.filter(({ summary }) => summary.par !== undefined && !summary.receivedAt && summary.wins === 0);
  const levels = levelIdsOf(lost).filter((id) => levelsAtStake(marked).includes(id));
  if (levels.length === 0) return;
  yield {
    why: `The name ${quote(entrant)} starts or ends with a space, so ${quotedList(levels, "and")} was not drawn as on their handout.`,
    remedy: `Take the space out of the folder's or file's name, or ${overrideOn(marked, levels)}.`,
  };
}
