// One try at one message.
import type { LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";
import { once } from "node:events";
import { request as http, type IncomingMessage, type RequestOptions } from "node:http";
import { request as https } from "node:https";
import { isIP } from "node:net";
import { Webhook } from "standardwebhooks";
import { shortened } from "../../../text/wording.js";
import type { Message } from "../events.js";
import type { Endpoint } from "../hooks.js";
import { hostOf, isPublic } from "./addresses.js";

/** A status, or why there is none. */
export type Answer = { status?: number; retryAfter?: string; error?: string };

export type Send = (endpoint: Endpoint, message: Message, now: number) => Promise<Answer>;

type Post = { headers: Record<string, string>; body: string; signal: AbortSignal };

/** It connects only to the `addresses`, follows no redirect and reads no body. */
async function post(url: URL, addresses: LookupAddress[], { body, ...options }: Post): Promise<Answer> {
  const known: RequestOptions["lookup"] = (_, { all }, done) =>
    process.nextTick(() =>
      all ? done(null, addresses) : done(null, addresses[0]?.address ?? "", addresses[0]?.family),
    );
  const request = (url.protocol === "https:" ? https : http)(url, {
    ...options,
    method: "POST",
    agent: false,
    lookup: known,
  });
  try {
    const [{ statusCode, headers }] = (await once(request.end(body), "response", options)) as [IncomingMessage];
    return { status: statusCode, retryAfter: headers["retry-after"] };
  } finally {
    request.on("error", () => undefined).destroy();
  }
}

interface SenderOptions {
  allowsPrivate: boolean;
  resolve?(host: string): Promise<LookupAddress[]>;
  connect?: typeof post;
  timeoutMs?: number;
  /** Cuts short a try that is under way. */
  stopping?: AbortSignal;
}

function reasonOf(error: unknown): string {
  if (error instanceof AggregateError) return reasonOf(error.errors[0]);
  return shortened((error instanceof Error ? error.message : String(error)).trim(), 200);
}

export function senderOf(options: SenderOptions): Send {
  const { allowsPrivate, resolve = (host) => lookup(host, { all: true }), connect = post } = options;
  const { timeoutMs = 15_000, stopping } = options;

  const send = async ({ url: href, secret }: Endpoint, { id, body }: Message, now: number, signal: AbortSignal) => {
    const url = new URL(href);
    const host = hostOf(url);
    // Looked up once, so that a name cannot pass the check with one address and then be reached at another.
    const addresses = isIP(host) ? [{ address: host, family: isIP(host) }] : await resolve(host);
    const internal = allowsPrivate ? undefined : addresses.find(({ address }) => !isPublic(address));
    if (internal)
      return { error: `${internal.address} is not a public address, and private webhooks are not allowed.` };
    const headers = {
      "content-type": "application/json",
      "user-agent": "movejudge",
      "webhook-id": id,
      "webhook-timestamp": String(Math.floor(now / 1000)),
      "webhook-signature": new Webhook(secret).sign(id, new Date(now), body),
    };
    signal.throwIfAborted();
    return connect(url, addresses, { headers, body, signal });
  };

  return async (endpoint, message, now) => {
    const limit = new AbortController();
    const end = () => limit.abort();
    const timer = setTimeout(end, timeoutMs);
    stopping?.addEventListener("abort", end);
    // A look-up cannot be cancelled, so it is raced.
    const late = once(limit.signal, "abort").then(() => ({
      error: stopping?.aborted ? "The service was stopped." : `No answer came within ${timeoutMs / 1000} s.`,
    }));
    const answer = send(endpoint, message, now, limit.signal).catch((error) =>
      limit.signal.aborted ? late : { error: reasonOf(error) },
    );
    return Promise.race([answer, late]).finally(() => {
      clearTimeout(timer);
      stopping?.removeEventListener("abort", end);
    });
  };
}
