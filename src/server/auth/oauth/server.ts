import { AsyncLocalStorage } from "node:async_hooks";
import { mcp } from "@better-auth/mcp";
import { APIError } from "better-auth/api";
import { DAY, HOUR, SECOND } from "@/core/time";
import { createBetterAuth, type AuthRoutes } from "@/server/auth/better-auth";
import type { Platform } from "@/server/platform/platform";
import { sha256 } from "@/server/platform/random";
import { createClientDocuments } from "./client-documents";
import { CLIENT_AUTH_METHODS, CONSENT_PAGE, GRANT_TYPES, resourceOf, SCOPES } from "./config";
import { TOKEN_PREFIX } from "./tokens";

export interface AuthorizationServer extends AuthRoutes {
  /** Serves a request to authorize, sent from this address. */
  authorize(request: Request, address: string): Promise<Response>;
  /** Serves a request that gives consent. Every token that follows from it belongs to this connection. */
  consent(request: Request, connectionId: string): Promise<Response>;
}

/** OAuth 2.1 for MCP clients. Tokens are opaque, so that they can be revoked like keys. */
export function createAuthorizationServer(platform: Platform): AuthorizationServer {
  const consenting = new AsyncLocalStorage<string>();
  const documents = createClientDocuments(platform);

  const provider = mcp({
    resource: resourceOf(platform.settings),
    // That page sends a visitor to sign in, and they come back to it.
    loginPage: CONSENT_PAGE,
    consentPage: CONSENT_PAGE,
    // Outside `consent` there is no reference, so no earlier consent matches and the person is always asked.
    postLogin: {
      page: CONSENT_PAGE,
      shouldRedirect: () => false,
      consentReferenceId: () => consenting.getStore(),
    },
    scopes: [...SCOPES],
    grantTypes: [...GRANT_TYPES],
    advertisedMetadata: { token_endpoint_auth_methods_supported: [...CLIENT_AUTH_METHODS] },
    extensions: platform.settings.oauthClientDocuments ? [{ clientDiscovery: documents.discovery }] : [],
    allowDynamicClientRegistration: true,
    allowUnauthenticatedClientRegistration: true,
    clientRegistrationDefaultApplicationType: "infer",
    // There is one resource, and its address changes with DEBRIEF_PUBLIC_URL.
    enforcePerClientResources: false,
    disableJwtPlugin: true,
    storeTokens: { hash: sha256 },
    prefix: { opaqueAccessToken: TOKEN_PREFIX.access, refreshToken: TOKEN_PREFIX.refresh },
    accessTokenExpiresIn: HOUR / SECOND,
    // Long enough for a connector that reports once a quarter.
    refreshTokenExpiresIn: (120 * DAY) / SECOND,
    async customTokenResponseFields({ verificationValue }) {
      const id = verificationValue?.referenceId;
      if (!id || (await platform.db.connection.findUnique({ where: { id } }))) return {};
      throw new APIError("BAD_REQUEST", {
        error: "invalid_grant",
        error_description: "This connection was revoked. Connect again.",
      });
    },
  });

  const { handler } = createBetterAuth(platform, {
    plugins: [provider],
    onAPIError: { errorURL: CONSENT_PAGE },
  });
  return {
    handler,
    authorize: (request, address) => documents.whileAuthorizing(address, () => handler(request)),
    consent: (request, connectionId) => consenting.run(connectionId, handler, request),
  };
}
