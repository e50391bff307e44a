import { setTimeout as sleep } from "node:timers/promises";

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 5000;

/** The server, or a proxy, lost touch with what lies behind it, and the work may have been done. */
const OUTCOME_UNKNOWN = [502, 503, 504];

export interface RetryOptions {
  /** How long to go on retrying one call. Default: 90,000, which outlasts a minute's rate limit. 0 never retries. */
  retryForMs?: number;
  /** How long one attempt may take. Default: 60,000. */
  timeoutMs?: number;
  /** Called before each pause. */
  onRetry?: (retry: { cause: string; pauseMs: number }) => void;
}

/** A `fetch` that tries again whenever doing so could help and cannot do anything twice. */
export function retryingFetch({
  retryForMs = 90_000,
  timeoutMs = 60_000,
  onRetry,
}: RetryOptions): (url: string | URL | Request, request?: RequestInit) => Promise<Response> {
  return async (url, request = {}) => {
    const mayRepeat = request.method === "GET" || new Headers(request.headers).has("idempotency-key");
    const deadline = Date.now() + retryForMs;

    for (let tries = 0; ; tries++) {
      const outcome = await attempt(url, request, timeoutMs).catch((error: Error) => error);
      request.signal?.throwIfAborted();

      const pauseMs = Math.max(retryAfterMs(outcome), backOffMs(tries));
      if (!isWorthRetrying(outcome, mayRepeat) || Date.now() + pauseMs > deadline) {
        if (outcome instanceof Error) throw new Error(`${causeOf(outcome)}.`, { cause: outcome });
        if (isJson(outcome)) return outcome;
        throw new Error(`${causeOf(outcome)}, and not with JSON. Check that url is Debrief's address.`);
      }
      onRetry?.({ cause: causeOf(outcome), pauseMs });
      await sleep(pauseMs, undefined, { signal: request.signal ?? undefined });
    }
  };
}

/** Reads the whole answer, since a connection can also break half-way through that. */
async function attempt(
  url: string | URL | Request,
  request: RequestInit,
  limitMs: number,
): Promise<Response> {
  request.signal?.throwIfAborted();
  const controller = new AbortController();
  const abort = (): void => controller.abort(new Error(`no answer in ${limitMs} ms`));
  const timer = setTimeout(abort, limitMs);
  request.signal?.addEventListener("abort", abort);
  try {
    const response = await fetch(url, { ...request, signal: controller.signal });
    return new Response(await response.arrayBuffer(), response);
  } finally {
    clearTimeout(timer);
    request.signal?.removeEventListener("abort", abort);
  }
}

function isWorthRetrying(outcome: Response | Error, mayRepeat: boolean): boolean {
  if (outcome instanceof Error) return mayRepeat || faultOf(outcome) === "ECONNREFUSED";
  const didNothing = outcome.status === 429 || outcome.headers.has("debrief-starting");
  return didNothing || (mayRepeat && OUTCOME_UNKNOWN.includes(outcome.status));
}

function retryAfterMs(outcome: Response | Error): number {
  return outcome instanceof Error ? 0 : Number(outcome.headers.get("retry-after")) * 1000 || 0;
}

/** Partly random, so that the clients of a restarted server do not all return at once. */
function backOffMs(tries: number): number {
  return Math.round(Math.min(FIRST_PAUSE_MS * 2 ** tries, LONGEST_PAUSE_MS) * (0.5 + Math.random() / 2));
}

function isJson(response: Response): boolean {
  return response.headers.get("content-type")?.includes("json") ?? false;
}

function faultOf(error: Error): string {
  const { code, message } = (error.cause ?? error) as NodeJS.ErrnoException;
  return code ?? message;
}

function causeOf(outcome: Response | Error): string {
  return outcome instanceof Error
    ? `Could not reach Debrief: ${faultOf(outcome)}`
    : `The server answered ${outcome.status}`;
}
