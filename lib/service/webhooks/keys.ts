import { digestOf } from "../store/keys.js";

const WEBHOOKS = "private/webhooks/";

/** Which webhooks there are. It holds nothing secret. */
export const HOOKS = `${WEBHOOKS}hooks/`;
/** Each one's signing key, and its URL, which in a chat is all that it takes to post. */
export const SECRETS = `${WEBHOOKS}secrets/`;
/** What each has been told of each challenge. Only that challenge's count changes it. */
export const TOLD = `${WEBHOOKS}told/`;
/** When a challenge will have news though none of its files changes. */
export const ALARMS = `${WEBHOOKS}alarms/`;
export const OUTBOX = `${WEBHOOKS}outbox/`;
/** How far each one's delivery has come, and its log. Only the courier writes it. */
export const PROGRESS = `${WEBHOOKS}progress/`;

export const folderIn = (prefix: string, hook: string): string => `${prefix}${hook}/`;
export const fileIn = (prefix: string, hook: string): string => `${prefix}${hook}.json`;
export const challengeIn = (prefix: string, hook: string, challenge: string): string =>
  folderIn(prefix, hook) + digestOf(challenge);
