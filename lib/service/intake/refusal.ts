import type { Problem } from "../../text/problems.js";

export type RefusalCode =
  | "malformed"
  | "no-token"
  | "not-yours"
  | "not-open"
  | "hidden"
  | "disqualified"
  | "guessable-level"
  | "not-found"
  | "wrong-method"
  | "no-attempts-left"
  | "too-large"
  | "invalid-moves"
  | "too-many-runs"
  | "key-reused"
  | "not-ready"
  | "busy";

/** A request that the service turns down, with a cause that the caller may read. Nothing was stored. */
export class Refusal extends Error {
  override name = "Refusal";

  constructor(
    readonly code: RefusalCode,
    message: string,
    readonly problems?: Problem[],
  ) {
    super(message);
  }
}
