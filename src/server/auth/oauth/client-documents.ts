import { AsyncLocalStorage } from "node:async_hooks";
import { createCimdClientDiscovery } from "@better-auth/cimd";
import { isAPIError } from "better-auth/api";
import { z } from "zod";
import { Refusal } from "@/core/refusal";
import { urlFault } from "@/core/webhooks/address";
import { version } from "@/server/platform/package";
import type { Platform } from "@/server/platform/platform";
import { createDispatcher } from "@/server/services/webhooks/dispatcher";
import { clientFields, makeRoomForClient } from "./clients";
import { CONSENT_PAGE, GRANT_TYPES } from "./config";

const DOCUMENT_BYTES = 16 * 1024;
const URL_LENGTH = 1024;
const KEPT_HEADERS = ["content-type", "cache-control", "expires", "date", "age"];

/** As with a registration, the rest is dropped: clients name scopes and grants that are meant for other servers. */
const clientDocument = z
  .object({
    ...clientFields,
    client_id: z.string(),
    token_endpoint_auth_method: z.string().default("none"),
    token_endpoint_auth_methods_supported: z.array(z.string()).default([]),
  })
  .refine(
    (sent) =>
      [sent.token_endpoint_auth_method, ...sent.token_endpoint_auth_methods_supported].includes("none"),
    'The client must support the token_endpoint_auth_method "none".',
  )
  .transform(({ client_id, client_name, redirect_uris }) => ({
    ...{ client_id, client_name, redirect_uris },
    token_endpoint_auth_method: "none",
    grant_types: GRANT_TYPES,
  }));

/** Follows no redirect. Any visitor can cause this, so it reaches only public addresses, whatever webhooks may reach. */
async function fetchDocument(url: string, signal?: AbortSignal | null): Promise<Response> {
  const allowPrivate = false;
  const fault = urlFault(url, allowPrivate);
  if (fault) throw new Error(fault);

  const { origin, pathname, search } = new URL(url);
  const dispatcher = createDispatcher(allowPrivate);
  try {
    const { statusCode, headers, body } = await dispatcher.request({
      origin,
      path: pathname + search,
      method: "GET",
      headers: { accept: "application/json", "user-agent": `Debrief/${version}` },
      signal,
    });
    let received = Buffer.alloc(0);
    for await (const chunk of body) {
      received = Buffer.concat([received, chunk as Buffer]);
      if (statusCode !== 200 || received.length > DOCUMENT_BYTES) break;
    }
    if (statusCode !== 200) throw new Error(`It answered HTTP ${statusCode}.`);
    if (received.length > DOCUMENT_BYTES) throw new Error(`It is longer than ${DOCUMENT_BYTES} bytes.`);

    const { data, error } = clientDocument.safeParse(JSON.parse(new TextDecoder().decode(received)));
    if (error) throw new Error(z.prettifyError(error));
    const kept = KEPT_HEADERS.flatMap((name): [string, string][] =>
      headers[name] ? [[name, String(headers[name])]] : [],
    );
    return Response.json(data, { headers: kept });
  } finally {
    await dispatcher.destroy();
  }
}

export interface ClientDocuments {
  discovery: ReturnType<typeof createCimdClientDiscovery>;
  /** Runs a request to authorize, which alone may fetch a document, at the cost of the address that sent it. */
  whileAuthorizing(address: string, serve: () => Promise<Response>): Promise<Response>;
}

/** Client ID metadata documents: a client's id is the https:// address of its own description. */
export function createClientDocuments(platform: Platform): ClientDocuments {
  const { log, settings } = platform;
  const authorizing = new AsyncLocalStorage<{ address: string; cause?: string; failure?: string }>();

  const discovery = createCimdClientDiscovery({
    async isMetadataDocumentUrlAllowed(url) {
      await makeRoomForClient(platform, authorizing.getStore()?.address ?? "");
      return url.length <= URL_LENGTH;
    },
    fetchClientMetadataResource: (url, init) =>
      fetchDocument(String(url), init?.signal).catch((error: Error) => {
        // The library keeps no more than that the fetch failed.
        Object.assign(authorizing.getStore() ?? {}, { cause: error.message });
        throw error;
      }),
  });

  const resolve: typeof discovery.resolve = async (ctx, clientId, stored) => {
    const attempt = authorizing.getStore();
    // Otherwise a refresh would fail whenever the client's site is down, and its connection would be lost.
    if (!attempt) return stored;
    try {
      return await discovery.resolve(ctx, clientId, stored);
    } catch (error) {
      if (!(isAPIError(error) || error instanceof Refusal)) throw error;
      const isLimited = error instanceof Refusal || error.statusCode === 429;
      // The cause is for the operator alone: it would tell a stranger what lies behind an address.
      const cause =
        attempt.cause ?? (error instanceof Refusal ? error.message : error.body?.error_description);
      log.warn({ client_id: clientId.slice(0, URL_LENGTH), cause }, "could not read a client's document");
      attempt.failure = isLimited ? "too_many_requests" : "unreadable_document";
      return null;
    }
  };

  return {
    discovery: { ...discovery, resolve },
    async whileAuthorizing(address, serve) {
      const attempt: { address: string; failure?: string } = { address };
      const response = await authorizing.run(attempt, serve);
      return attempt.failure
        ? Response.redirect(`${settings.publicUrl}${CONSENT_PAGE}?error=${attempt.failure}`)
        : response;
    },
  };
}
