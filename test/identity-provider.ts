import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import Provider from "oidc-provider";

/** Someone at the provider. Their subject is their address, unless one is given. */
export interface Account {
  sub?: string;
  email?: string;
  verified?: boolean;
  /** The company that manages a Google account. */
  hd?: string;
}

interface Dialect {
  /** What it calls itself, given its address. */
  issuer?: (url: string) => string;
  claims: (account: Account, use: string) => object;
}

/** How each provider says whose address this is. `use` is "id_token" or "userinfo". */
const DIALECTS = {
  standard: {
    claims: ({ email, verified }, use) => (use === "userinfo" ? { email, email_verified: verified } : {}),
  },
  // Only the name is Google's: discovery and every endpoint are on loopback.
  google: {
    issuer: () => "https://accounts.google.com",
    claims: ({ email, verified, hd }) => ({ email, email_verified: verified, hd }),
  },
  okta: {
    claims: ({ email, verified }, use) => ({
      email,
      ...(use === "userinfo" && { email_verified: verified }),
    }),
  },
  authentik: { issuer: (url) => `${url}/`, claims: ({ email }) => ({ email, email_verified: false }) },
  entra: {
    claims: ({ email, verified }, use) => ({ email, ...(use === "id_token" && { xms_edov: verified }) }),
  },
} satisfies Record<string, Dialect>;
export type ProviderName = keyof typeof DIALECTS;

/** A real OpenID provider on loopback. Its form signs in whoever is typed: an address, or an `Account` as JSON. */
export async function startIdentityProvider(redirectUri: string, name: ProviderName = "standard") {
  const dialect: Dialect = DIALECTS[name];
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  // Another site than the server's 127.0.0.1, so that cookies behave as they do between two real hosts.
  const url = `http://localhost:${(server.address() as AddressInfo).port}`;
  const client = { client_id: "debrief", client_secret: "a s3cret/with+odd:characters" };
  const accounts = new Map<string, Account>();
  /** Answers in the provider's place, by path. */
  const faults = new Map<string, RequestListener>();

  const provider = new Provider(dialect.issuer?.(url) ?? url, {
    clients: [{ ...client, redirect_uris: [redirectUri] }],
    claims: { email: ["email", "email_verified", "hd", "xms_edov"], profile: ["name"] },
    conformIdTokenClaims: false,
    cookies: { keys: ["test"] },
    features: { devInteractions: { enabled: false } },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    findAccount: (_, sub) => ({
      accountId: sub,
      claims: (use) => ({
        sub,
        name: "From the provider",
        ...dialect.claims({ verified: true, ...accounts.get(sub) }, use),
      }),
    }),
  });

  const protocol = provider.callback();
  server.on("request", async (request, response) => {
    const path = request.url ?? "";
    if (!path.startsWith("/interaction/")) return (faults.get(path) ?? protocol)(request, response);
    if (request.method === "GET")
      return response
        .setHeader("content-type", "text/html")
        .end('<form method="post"><input name="account" aria-label="Account"></form>');

    const typed = new URLSearchParams(await text(request)).get("account") ?? "";
    const account: Account = typed.startsWith("{") ? JSON.parse(typed) : { email: typed };
    const accountId = account.sub ?? account.email;
    if (!accountId) return provider.interactionFinished(request, response, { error: "access_denied" });

    accounts.set(accountId, account);
    const grant = new provider.Grant({ accountId, clientId: client.client_id });
    grant.addOIDCScope("openid email profile");
    await provider.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  });

  return {
    settings: {
      DEBRIEF_OIDC_ISSUER: url,
      DEBRIEF_OIDC_CLIENT_ID: client.client_id,
      DEBRIEF_OIDC_CLIENT_SECRET: client.client_secret,
    },
    faults,
    stop: () => server.close().closeAllConnections(),
  };
}
