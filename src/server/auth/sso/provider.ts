import { LRUCache } from "lru-cache";
import * as openid from "openid-client";
import { MINUTE } from "@/core/time";
import { cachePromise } from "@/server/platform/cache-promise";
import type { OidcSettings } from "@/server/platform/settings";
import { identityOf, verificationOf, type Claims, type Identity } from "./identity";
import { refusalOfProtocol } from "./protocol-errors";
import { SsoRefusal } from "./refusal";

const TIMEOUT_SECONDS = 10;

/** The secrets that tie the provider's answer to the browser that asked for it. */
export interface Checks {
  expectedState: string;
  expectedNonce: string;
  pkceCodeVerifier: string;
}

/** The OpenID Connect code flow. Both steps fail with an `SsoRefusal`. */
export interface IdentityProvider {
  start(): Promise<{ url: string; checks: Checks }>;
  /** Takes the query with which the browser came back. */
  finish(answer: URLSearchParams, checks: Checks): Promise<Identity>;
}

/** The library's own `client_secret_basic` also escapes "-", "_" and ".", which not every provider undoes. */
function basicAuth({ clientId, clientSecret }: OidcSettings): openid.ClientAuth {
  const credentials = btoa([clientId, clientSecret].map(encodeURIComponent).join(":"));
  return (_server, _client, _body, headers) => headers.set("authorization", `Basic ${credentials}`);
}

async function discover(oidc: OidcSettings): Promise<openid.Configuration> {
  const url = new URL(`${oidc.issuer}/.well-known/openid-configuration`);
  const execute = [openid.enableNonRepudiationChecks];
  if (url.protocol === "http:") execute.push(openid.allowInsecureRequests);
  return openid
    .discovery(url, oidc.clientId, undefined, basicAuth(oidc), { timeout: TIMEOUT_SECONDS, execute })
    .catch((error: Error) => Promise.reject(refusalOfProtocol(error, "wrong_issuer")));
}

/** Some providers give the address, or say that it is verified, only at their userinfo endpoint. */
async function identify(
  config: openid.Configuration,
  claims: Claims,
  accessToken: string,
): Promise<Identity> {
  const isComplete = claims.email !== undefined && verificationOf(claims) !== undefined;
  if (isComplete || !config.serverMetadata().userinfo_endpoint) return identityOf(claims);
  return openid.fetchUserInfo(config, accessToken, claims.sub).then(
    (userinfo) => identityOf({ ...claims, ...userinfo }),
    // Someone who is known by their subject gets in all the same.
    (error: Error) => ({ ...identityOf(claims), addressRefusal: refusalOfProtocol(error, "invalid_answer") }),
  );
}

export function createIdentityProvider(oidc: OidcSettings, publicUrl: string): IdentityProvider {
  const redirectUri = `${publicUrl}/api/auth/callback/oidc`;
  const discovered = new LRUCache<string, Promise<openid.Configuration>>({ max: 1, ttl: MINUTE });
  const configuration = (): Promise<openid.Configuration> =>
    cachePromise(discovered, oidc.issuer, () => discover(oidc));

  return {
    async start() {
      const checks = {
        expectedState: openid.randomState(),
        expectedNonce: openid.randomNonce(),
        pkceCodeVerifier: openid.randomPKCECodeVerifier(),
      };
      const url = openid.buildAuthorizationUrl(await configuration(), {
        redirect_uri: redirectUri,
        scope: "openid email profile",
        state: checks.expectedState,
        nonce: checks.expectedNonce,
        code_challenge: await openid.calculatePKCECodeChallenge(checks.pkceCodeVerifier),
        code_challenge_method: "S256",
      });
      return { url: url.href, checks };
    },

    async finish(answer, checks) {
      if (answer.get("state") !== checks.expectedState) throw new SsoRefusal("expired");
      const config = await configuration();
      const tokens = await openid
        .authorizationCodeGrant(config, new URL(`${redirectUri}?${answer}`), checks)
        .catch((error: Error) => Promise.reject(refusalOfProtocol(error, "invalid_answer")));
      // With a nonce to check, the library has already insisted on an ID token.
      return identify(config, tokens.claims() as Claims, tokens.access_token);
    },
  };
}
