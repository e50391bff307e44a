import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import Provider from "oidc-provider";

/**
 * A real OpenID provider on loopback. It signs in whoever is typed: "subject", or "subject unverified".
 * The subject is also the email.
 */
export async function startIdentityProvider(redirectUri: string) {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  // Another site than the server's 127.0.0.1, so that cookies behave as they do between two real hosts.
  const issuer = `http://localhost:${(server.address() as AddressInfo).port}`;
  const client = { client_id: "debrief", client_secret: "a s3cret/with+odd:characters" };

  const provider = new Provider(issuer, {
    clients: [{ ...client, redirect_uris: [redirectUri] }],
    claims: { email: ["email", "email_verified"], profile: ["name"] },
    cookies: { keys: ["test"] },
    features: { devInteractions: { enabled: false } },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    findAccount(_, sub) {
      const [email, unverified] = sub.split(" ");
      return {
        accountId: sub,
        claims: () => ({ sub, email, email_verified: !unverified, name: "From the provider" }),
      };
    },
  });

  const protocol = provider.callback();
  server.on("request", async (request, response) => {
    if (!request.url?.startsWith("/interaction/")) return protocol(request, response);
    if (request.method === "GET")
      return response
        .setHeader("content-type", "text/html")
        .end('<form method="post"><input name="account" aria-label="Account"></form>');

    const accountId = new URLSearchParams(await text(request)).get("account") ?? "";
    const grant = new provider.Grant({ accountId, clientId: client.client_id });
    grant.addOIDCScope("openid email profile");
    await provider.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  });

  return {
    settings: {
      DEBRIEF_OIDC_ISSUER: issuer,
      DEBRIEF_OIDC_CLIENT_ID: client.client_id,
      DEBRIEF_OIDC_CLIENT_SECRET: client.client_secret,
    },
    stop: () => server.close().closeAllConnections(),
  };
}
