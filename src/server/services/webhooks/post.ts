import { Webhook as Signer } from "standardwebhooks";
import type { Dispatcher } from "undici";
import { SECOND } from "@/core/time";
import { urlFault } from "@/core/webhooks/address";
import type { Webhook } from "@/server/platform/generated/sqlite/client";
import { version } from "@/server/platform/package";

export const POST_TIMEOUT = 15 * SECOND;

export interface Outcome {
  delivered: boolean;
  /** For the log: `HTTP 204`, or why there was no answer. Never the answer's body. */
  result: string;
  status: number | null;
  retryAfter: string | null;
}

const dispatchers = new Map<boolean, Dispatcher>();

async function dispatcherFor(allowPrivate: boolean): Promise<Dispatcher> {
  // Loaded on first use: a server with no webhooks never needs it.
  const { createDispatcher } = await import("./dispatcher");
  const dispatcher = dispatchers.get(allowPrivate) ?? createDispatcher(allowPrivate);
  dispatchers.set(allowPrivate, dispatcher);
  return dispatcher;
}

const UNTRUSTED = "Its certificate is not trusted. The operator can add its issuer with NODE_EXTRA_CA_CERTS.";
const CAUSES = new Map([
  ["ECONNREFUSED", "The connection was refused."],
  ["ENOTFOUND", "The host name was not found."],
  ["ECONNRESET", "The connection was cut."],
  ["UND_ERR_SOCKET", "The connection was cut."],
  ["DEPTH_ZERO_SELF_SIGNED_CERT", UNTRUSTED],
  ["SELF_SIGNED_CERT_IN_CHAIN", UNTRUSTED],
  ["UNABLE_TO_GET_ISSUER_CERT_LOCALLY", UNTRUSTED],
  ["UNABLE_TO_VERIFY_LEAF_SIGNATURE", UNTRUSTED],
  ["CERT_HAS_EXPIRED", "Its certificate has expired."],
  ["ERR_TLS_CERT_ALTNAME_INVALID", "Its certificate is for another host name."],
]);

function causeOf(error: unknown): string {
  const { name, code, message } = error as NodeJS.ErrnoException;
  if (name === "ConnectionFault") return message;
  if (name === "TimeoutError") return `No answer came within ${POST_TIMEOUT / SECOND} seconds.`;
  return CAUSES.get(code ?? "") ?? `The request failed (${code ?? name}).`;
}

/** One signed request. It never throws, and never follows a redirect. */
export async function post(
  { url, secret }: Webhook,
  { id, body }: { id: string; body: string },
  allowPrivate: boolean,
  cutOff?: AbortSignal,
): Promise<Outcome> {
  // An address written in the URL is never looked up.
  const fault = urlFault(url, allowPrivate);
  if (fault) return { delivered: false, result: fault, status: null, retryAfter: null };

  // The receiver checks this against its own clock, so it is the real time whatever the server's clock says.
  const sentAt = new Date();
  const { origin, pathname, search } = new URL(url);
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(new DOMException("", "TimeoutError")), POST_TIMEOUT);
  const stop = (): void => timeout.abort();
  cutOff?.addEventListener("abort", stop);
  try {
    const dispatcher = await dispatcherFor(allowPrivate);
    const response = await dispatcher.request({
      origin,
      path: pathname + search,
      method: "POST",
      headers: {
        "content-type": "application/json",
        "user-agent": `Debrief/${version}`,
        "webhook-id": id,
        "webhook-timestamp": String(Math.floor(+sentAt / SECOND)),
        "webhook-signature": new Signer(secret).sign(id, sentAt, body),
      },
      body,
      signal: timeout.signal,
    });
    await response.body.dump({ limit: 16 * 1024 }).catch(() => undefined);

    const status = response.statusCode;
    const result = `HTTP ${status}${status >= 300 && status < 400 ? ". Redirects are not followed: use the final URL." : ""}`;
    return {
      delivered: status < 300,
      result,
      status,
      retryAfter: response.headers["retry-after"]?.toString() ?? null,
    };
  } catch (error) {
    return { delivered: false, result: causeOf(error), status: null, retryAfter: null };
  } finally {
    clearTimeout(timer);
    cutOff?.removeEventListener("abort", stop);
  }
}
