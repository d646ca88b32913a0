import type { Person, Sender } from "../../../challenge/entries/senders.js";
import { identityOf } from "../../../text/identity.js";
import { ERASED } from "../log.js";

export const peopleOf = (sender: Sender): Person[] => sender.group ?? [sender];

/** Matches a name as a whole, so that "ada" is not found in "adam" or "ada@example.org". Discord's escapes are allowed. */
function patternOf(name: string): string {
  const letters = Array.from(name, (letter) =>
    /[\p{L}\p{N}]/u.test(letter) ? letter : `\\\\*\\u{${letter.codePointAt(0)?.toString(16)}}`,
  );
  return `(?<![\\p{L}\\p{N}][.@_+-]?)${letters.join("")}(?![.@_+-]?[\\p{L}\\p{N}])`;
}

/** The person who is to be erased. */
export class Subject {
  /** Their id, and the display names, accounts and student numbers that have been found beside it. */
  readonly labels = new Set<string>();

  constructor(readonly entrant: string) {
    this.labels.add(entrant.trim());
  }

  is(name: unknown): boolean {
    return typeof name === "string" && identityOf(name) === identityOf(this.entrant);
  }

  /** Those of a file's senders who are this person. Canvas's anonymous ids are case-sensitive. */
  among(sender: Sender): Person[] {
    const isExact = sender.lms === "canvas-anonymous";
    return peopleOf(sender).filter(({ entrant }) => (isExact ? entrant === this.entrant : this.is(entrant)));
  }

  learn(...labels: (string | undefined)[]): void {
    for (const label of labels) if (label?.trim()) this.labels.add(label);
  }

  get #pattern(): RegExp {
    const forms = [...this.labels].flatMap((label) => [label.normalize("NFC"), label.normalize("NFD")]);
    return new RegExp(
      [...new Set(forms)]
        .sort((a, b) => b.length - a.length)
        .map(patternOf)
        .join("|"),
      "giu",
    );
  }

  isNamedIn(text: string): boolean {
    return this.#pattern.test(text);
  }

  redact(text: string): string {
    return text.replace(this.#pattern, ERASED);
  }
}
