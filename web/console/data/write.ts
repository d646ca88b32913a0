import { ApiError, type Client } from "../../online/client.js";
import { newSecret } from "../../online/secret.js";
import { toBase64 } from "../../shared/bytes.js";

export interface WriteOptions {
  query?: Record<string, string>;
  headers?: Record<string, string>;
  body?: string | Uint8Array<ArrayBuffer>;
}

/** A write that may have been stored, or not. */
export class Unconfirmed extends ApiError {
  constructor() {
    super("The service has not confirmed this, so it may or may not be stored. Try again: it will not be done twice.");
  }
}

/** The latest write, while it is unconfirmed. Any other write ends that, since a repeat after it is meant anew. */
let unconfirmed: { request: string; key: string } | undefined;

/** Sends a write. The repeat of an unconfirmed one has the same idempotency key, so that the service recognises it. */
export async function write<Answer>(target: Client, method: string, options: WriteOptions = {}): Promise<Answer> {
  const { query, body = "" } = options;
  const request = JSON.stringify([
    target,
    method,
    query,
    options.headers,
    typeof body === "string" ? body : toBase64(body),
  ]);
  const earlier = unconfirmed?.request === request ? unconfirmed : undefined;
  const key = earlier?.key ?? newSecret();
  const headers = { ...options.headers, "idempotency-key": key };
  unconfirmed = undefined;
  try {
    return await target.send(method, { ...options, headers }, (response) => response.json());
  } catch (error) {
    const { isTransient, message } = error as ApiError;
    // An outage and a refusal share the status 503, and only a refusal says that nothing was stored.
    if (!isTransient || (!earlier && /nothing was stored/i.test(message))) throw error;
    unconfirmed = { request, key };
    throw new Unconfirmed();
  }
}
