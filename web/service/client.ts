import { useEffect, useState } from "preact/hooks";
import type { Problem } from "../../lib/text/problems.js";

export class ApiError extends Error {
  constructor(
    message: string,
    readonly problems?: Problem[],
  ) {
    super(message);
  }
}

const UNREACHABLE =
  "The service could not be reached. Check your connection and try again; an entry is never counted twice.";

/** API Gateway would cut the path at a "?" that is encoded only once. */
const pathPart = (part: string | number): string => encodeURIComponent(part).replaceAll("%3F", "%253F");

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
    return this.#send(`${this.base}?${new URLSearchParams(query)}`, {});
  }

  post<Answer>(body: BodyInit, headers: Record<string, string> = {}): Promise<Answer> {
    return this.#send(this.base, headers, { method: "POST", body });
  }

  async #send<Answer>(url: string, headers: Record<string, string>, init?: RequestInit): Promise<Answer> {
    const all = { ...headers, ...(this.token && { authorization: `Bearer ${encodeURIComponent(this.token)}` }) };
    const response = await fetch(url, { ...init, headers: all }).catch(() => undefined);
    const answer = await response?.json().catch(() => undefined);
    if (response?.ok && answer) return answer;
    const fallback = response?.status === 429 ? "The service is busy. Wait a moment and try again." : UNREACHABLE;
    throw new ApiError(answer?.detail ?? fallback, answer?.problems);
  }
}

/** Every page of a paged route, as one answer. */
export async function getAll<Key extends string, Answer extends Record<Key, unknown[]>>(
  client: Client,
  key: Key,
  query: Record<string, string>,
) {
  const whole = await client.get<Answer & { total: number }>(query);
  while (whole[key].length < whole.total) {
    const page = (await client.get<Answer>({ ...query, offset: String(whole[key].length) }))[key];
    if (page.length === 0) break;
    whole[key].push(...page);
  }
  return whole;
}

/** Loads again when `inputs` change, and keeps the last value meanwhile. */
export function useLoaded<Value>(load: () => Promise<Value>, inputs: unknown[]): { value?: Value; error?: ApiError } {
  const [result, setResult] = useState<{ value?: Value; error?: ApiError }>({});
  useEffect(() => {
    let isCurrent = true;
    load().then(
      (value) => isCurrent && setResult({ value }),
      (error) => isCurrent && setResult((before) => ({ ...before, error })),
    );
    return () => {
      isCurrent = false;
    };
  }, inputs);
  return result;
}
