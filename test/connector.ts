import { UnauthorizedError, type OAuthClientProvider } from "@modelcontextprotocol/sdk/client/auth.js";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { OAuthClientInformationMixed, OAuthTokens } from "@modelcontextprotocol/sdk/shared/auth.js";
import { bearer, clients, type Clients } from "./clients";

interface Options {
  redirectUrl?: string;
  authMethod?: string;
  name?: string;
  /** The address of its metadata document, which it then uses in place of registering. */
  documentUrl?: string;
}

/** A hosted connector: the SDK's client, which knows only the server's address and runs OAuth by itself. */
export function connector(
  url: string,
  {
    redirectUrl = "https://app.example.com/callback",
    authMethod = "none",
    name = "Example Assistant",
    documentUrl,
  }: Options = {},
) {
  const saved: {
    client?: OAuthClientInformationMixed;
    tokens?: OAuthTokens;
    verifier: string;
    authorizeUrl: string;
  } = {
    verifier: "",
    authorizeUrl: "",
  };
  const authProvider: OAuthClientProvider = {
    redirectUrl,
    clientMetadataUrl: documentUrl,
    clientMetadata: {
      client_name: name,
      redirect_uris: [redirectUrl],
      token_endpoint_auth_method: authMethod,
    },
    state: () => "the state",
    clientInformation: () => saved.client,
    saveClientInformation: (client) => void (saved.client = client),
    tokens: () => saved.tokens,
    saveTokens: (tokens) => void (saved.tokens = tokens),
    codeVerifier: () => saved.verifier,
    saveCodeVerifier: (verifier) => void (saved.verifier = verifier),
    redirectToAuthorization: (address) => void (saved.authorizeUrl = address.href),
    invalidateCredentials: () => void (saved.tokens = undefined),
  };
  const transport = () => new StreamableHTTPClientTransport(new URL(`${url}/mcp`), { authProvider });

  async function report() {
    const client = new Client({ name: "connector", version: "1.0.0" });
    await client.connect(transport());
    const { structuredContent } = await client.callTool({
      name: "report",
      arguments: { report_type: "team.notes", title: "From a connector", payload: { errors: 3 } },
    });
    await client.close();
    return structuredContent as { agent_name: string; report_id: string };
  }

  return {
    saved,
    report,
    /** Is refused, discovers and registers. Resolves to where it would send the person. */
    async begin() {
      const refusal = await report().catch((error: unknown) => error);
      if (!(refusal instanceof UnauthorizedError))
        throw new Error("It was not sent to authorize.", { cause: refusal });
      return saved.authorizeUrl;
    },
    /** Takes the address that the person came back to. */
    finish: (callbackUrl: string) =>
      transport().finishAuth(new URL(callbackUrl).searchParams.get("code") ?? ""),
  };
}
export type Connector = ReturnType<typeof connector>;

/** What a person chooses on the consent page: an agent's name, or to let the app read as them. */
type Choice = string | { as_self: true };
export const AS_SELF = { as_self: true } as const;

/** Takes the app through consent in a signed-in browser. Resolves to clients that send its access token. */
export async function connectApp(url: string, browser: Clients, choice: Choice, app = connector(url)) {
  const consentPage = (await fetch(await app.begin(), { redirect: "manual" })).headers.get("location") ?? "";
  const { body } = await browser.rest("POST", "/auth/oauth2/consent", {
    oauth_query: new URL(consentPage, url).search.slice(1),
    ...(typeof choice === "string" ? { agent: { name: choice } } : choice),
  });
  await app.finish(body.url);
  return clients(url, bearer(app.saved.tokens?.access_token ?? ""));
}
