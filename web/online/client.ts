import { MIB } from "../../lib/text/limits.js";
import type { Problem } from "../../lib/text/problems.js";
import { setClockBy } from "./clock.js";

/** A failed request. `status` and `code` are missing if no response came. */
export class ApiError extends Error {
  constructor(
    message: string,
    readonly problems?: Problem[],
    readonly status?: number,
    readonly code?: string,
  ) {
    super(message);
  }

  /** Whether the same request may well succeed later. */
  get isTransient(): boolean {
    return this.status === undefined || this.status >= 500 || (this.status === 429 && !this.code);
  }
}

/** An error for bad input that the page rejects without asking the service. */
export const inputError = (message: string): ApiError => new ApiError(message, undefined, 400);

/** The largest body that the API accepts. */
export const MAX_FILE_BYTES = 4 * MIB;

const UNREACHABLE = "The service could not be reached. Check your connection and try again.";
const SILENT = "The service did not answer in time. Check your connection and try again.";
const BUSY = "The service is busy. Wait a moment and try again.";

/** A little longer than the 30 s after which API Gateway gives up. */
const TIMEOUT_MS = 35_000;
/** The speed of a poor mobile connection, by which the timeout grows for a large upload. */
const SLOWEST_BYTES_PER_MS = 20;

function sizeOf(body: unknown): number {
  if (body instanceof FormData) return [...body.values()].reduce((sum, part) => sum + sizeOf(part), 0);
  if (body instanceof Blob) return body.size;
  return typeof body === "string" ? body.length : ArrayBuffer.isView(body) ? body.byteLength : 0;
}

/** API Gateway would cut the path at a "?" that is encoded only once. */
const pathPart = (part: string | number): string => encodeURIComponent(part).replaceAll("%3F", "%253F");

interface Options {
  query?: Record<string, string>;
  headers?: Record<string, string>;
  body?: BodyInit;
}

/** Paths are relative, so that the page also works behind a proxy that adds a prefix. */
export class Client {
  constructor(
    private readonly token?: string,
    private readonly base = "v1",
  ) {}

  under(...parts: (string | number)[]): Client {
    return new Client(this.token, [this.base, ...parts.map(pathPart)].join("/"));
  }

  get<Answer>(query: Record<string, string> = {}): Promise<Answer> {
    return this.send("GET", { query }, (response) => response.json());
  }

  post<Answer>(body: BodyInit, headers: Record<string, string> = {}): Promise<Answer> {
    return this.send("POST", { body, headers }, (response) => response.json());
  }

  /** Sends a request with a timeout, and throws only `ApiError`. `read` is called with a successful response. */
  async send<Answer>(
    method: string,
    { query, headers, body }: Options,
    read: (response: Response) => Promise<Answer>,
  ): Promise<Answer> {
    const signal = AbortSignal.timeout(TIMEOUT_MS + Math.ceil(sizeOf(body) / SLOWEST_BYTES_PER_MS));
    try {
      const response = await fetch(query ? `${this.base}?${new URLSearchParams(query)}` : this.base, {
        method,
        body,
        signal,
        headers: { ...headers, ...(this.token && { authorization: `Bearer ${encodeURIComponent(this.token)}` }) },
        // The browser's cache may hold the public's response for the same URL, or one whose date is long past.
        cache: "no-store",
      });
      if (response.ok) {
        setClockBy(response);
        return await read(response);
      }
      const { detail, problems, code } = (await response.json().catch(() => undefined)) ?? {};
      throw new ApiError(detail ?? (response.status === 429 ? BUSY : UNREACHABLE), problems, response.status, code);
    } catch (error) {
      throw error instanceof ApiError ? error : new ApiError(signal.aborted ? SILENT : UNREACHABLE);
    }
  }
}
