import { parseCanvasName } from "./canvas-names.js";

export type Lms = "canvas" | "canvas-anonymous" | "moodle";

/** Whom a file came from. */
export interface Sender {
  entrant: string;
  name: string;
  lms?: Lms;
  late?: boolean;
  /** When they handed their work in, if a download or a table of times says so. As `toISOString` writes it. */
  sentAt?: string;
  /** Canvas numbers uploads in the order of their arrival. */
  attachment?: number;
  /** Another user id that the file's name may stand for. */
  rival?: string;
}

export interface Download {
  sender: Sender;
  /** The name that the file had when it was uploaded. Empty for a folder. */
  original: string;
  /** Whether the answer was typed or linked instead of uploaded, so that the file is the LMS's own web page. */
  typed: boolean;
}

/** Reads the name of a student's folder or, in a flat download, of their file. */
export function parseMoodleName(part: string): Download | undefined {
  const [, name, id, type, original = ""] = /^(.*?)_(\d*)_?assignsubmission_([a-z]+)_?(.*)$/su.exec(part) ?? [];
  if (name === undefined) return undefined;
  const label = name.normalize("NFC");
  // The default group has no id, so Moodle could not import its grade.
  const sender: Sender = id ? { entrant: id, name: label || id, lms: "moodle" } : { entrant: label, name: label };
  return { sender, original, typed: type === "onlinetext" };
}

/** Reads a name from either LMS. A file from Canvas stays its uploader's, whatever they called it. */
export function parseDownloadName(name: string, listed?: ReadonlySet<string>): Download | undefined {
  const canvas = parseCanvasName(name, listed);
  const isMoodlesOwn = /^_?assignsubmission_/.test(canvas?.original ?? "assignsubmission_");
  return (isMoodlesOwn ? parseMoodleName(name) : undefined) ?? canvas;
}
