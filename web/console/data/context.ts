import type { Overview } from "../../../lib/api/routes/admin/schemas.js";
import type { Client } from "../../online/client.js";
import { type Address, fragmentOf } from "../../shared/address.js";
import type { Change } from "./files.js";
import type { Edit, Rules } from "./rules.js";

/** A change that is stored only once its author has seen whose points it would move. */
export interface Proposal {
  title: string;
  /** The words on the button that stores it. */
  action: string;
  edits?: readonly Edit[];
  /** A further change, applied to the latest rules when the proposal is reviewed. */
  amend?(rules: Rules): Rules;
  files?: readonly Change[];
  onDone?(): void;
  /** Takes the files out of the editor, when somebody else's versions are to stay. */
  discardFiles?(): void;
}

/** All that a screen needs to show and change one challenge. */
export interface ConsoleContext extends Overview {
  id: string;
  token: string;
  /** Clients for the API's root and for this challenge. */
  api: Client;
  challenge: Client;
  config: Rules;
  /** Changes whenever this page has changed something. */
  version: number;
  propose(proposal: Proposal): void;
  /** Shows any confirmation, and loads the challenge again. */
  done(message?: string): void;
  openEntrant(entrant: string): void;
  watch(path: string): void;
}

export const linkTo = (address: Address): string => new URL(`./${fragmentOf(address)}`, location.href).href;
