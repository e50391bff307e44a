import { UnauthorizedError, type OAuthClientProvider } from "@modelcontextprotocol/sdk/client/auth.js";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { OAuthClientInformationMixed, OAuthTokens } from "@modelcontextprotocol/sdk/shared/auth.js";

interface Options {
  redirectUrl?: string;
  authMethod?: string;
}

/** A hosted connector: the SDK's client, which knows only the server's address and runs OAuth by itself. */
export function connector(
  url: string,
  { redirectUrl = "https://app.example.com/callback", authMethod = "none" }: Options = {},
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
    clientMetadata: {
      client_name: "Example Assistant",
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
