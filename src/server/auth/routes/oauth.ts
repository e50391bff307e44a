import type { IncomingMessage } from "node:http";
import { z } from "zod";
import { badRequest, Refusal } from "@/core/refusal";
import { ANONYMOUS, operator } from "@/server/access/actor";
import { text } from "@/server/api/schemas";
import { clientFields, makeRoomForClient } from "@/server/auth/oauth/clients";
import {
  CLIENT_AUTH_METHODS,
  GRANT_TYPES,
  offersOAuth,
  RESOURCE_METADATA_PATH,
  resourceOf,
  SCOPES,
} from "@/server/auth/oauth/config";
import { openConnection, replaceEarlierConnections } from "@/server/auth/oauth/connections/open";
import { endConnections } from "@/server/auth/oauth/connections/revoke";
import { connectionIdOf } from "@/server/auth/oauth/tokens";
import { readText } from "@/server/http/body";
import { contextOf } from "@/server/http/context";
import { json, replyOf, type Reply } from "@/server/http/reply";
import type { Runtime } from "@/server/services/runtime";
import { addressOf, authRequest, queryOf, readFields, type AuthRoute, type AuthRouteTable } from "./request";

const BASE = "/api/auth/oauth2";
const SERVER_METADATA_PATH = "/.well-known/oauth-authorization-server/api/auth";

async function forward(
  runtime: Runtime,
  ...request: [string, Parameters<typeof authRequest>[2]?]
): Promise<Reply> {
  const { handler } = await runtime.auth.authorizationServer();
  return replyOf(await handler(authRequest(runtime, ...request)));
}

const describeResource: AuthRoute = (runtime) => describe(runtime, RESOURCE_METADATA_PATH);
const describeServer: AuthRoute = (runtime) => describe(runtime, SERVER_METADATA_PATH);

/** The library's metadata, less what it can do and we do not serve. */
async function describe(runtime: Runtime, path: string): Promise<Reply> {
  const { status, body } = await forward(runtime, path);
  const fields = Object.entries(JSON.parse(String(body)) as object);
  return json(
    status,
    Object.fromEntries(fields.filter(([name]) => !/^(introspection|dpop|backchannel)_/.test(name))),
  );
}

const registration = z.object({
  ...clientFields,
  token_endpoint_auth_method: z.enum(CLIENT_AUTH_METHODS).optional(),
});

async function register(runtime: Runtime, request: IncomingMessage): Promise<Reply> {
  const client = await readFields(runtime, request, registration).catch((error: unknown) => {
    if (error instanceof Refusal) return error;
    throw error;
  });
  if (client instanceof Refusal)
    return json(400, { error: "invalid_client_metadata", error_description: client.message });

  await makeRoomForClient(runtime, addressOf(runtime, request));
  return forward(runtime, `${BASE}/register`, { body: { ...client, grant_types: GRANT_TYPES } });
}

function tidy({ settings }: Runtime, params: URLSearchParams): URLSearchParams {
  // The library looks these up as they come, and PostgreSQL takes no NUL.
  if (String(params).includes("%00")) throw badRequest("A parameter holds a NUL character. Remove it.");
  // Clients name the resource as it was typed to them, often with a slash at the end.
  const named = params.get("resource")?.replace(/\/$/, "");
  if (named === settings.publicUrl || named === resourceOf(settings))
    params.set("resource", resourceOf(settings));
  return params;
}

async function authorize(runtime: Runtime, request: IncomingMessage): Promise<Reply> {
  const query = tidy(runtime, queryOf(request));
  // Clients ask for scopes of their own invention, or for none and then expect to refresh.
  query.set("scope", SCOPES.join(" "));
  // The person is always asked, and never made to sign in twice.
  query.delete("prompt");
  query.delete("max_age");
  const server = await runtime.auth.authorizationServer();
  return replyOf(
    await server.authorize(authRequest(runtime, `${BASE}/authorize?${query}`), addressOf(runtime, request)),
  );
}

/** With neither an agent nor `as_self`, the person declines. */
const decision = z
  .object({
    /** The consent page's own query, which the library signed. */
    oauth_query: z.string(),
    agent: z
      .object({ name: text(), is_new: z.boolean().default(false) })
      .nullable()
      .default(null),
    as_self: z.boolean().default(false),
  })
  .refine(({ agent, as_self }) => !(agent && as_self), "send agent or as_self, and not both");

/** Answers with the `url` that takes the person back to the client. */
async function consent(runtime: Runtime, request: IncomingMessage): Promise<Reply> {
  const { authorization: _, ...headers } = request.headers;
  const ctx = await contextOf(runtime, headers);
  const { oauth_query, agent, as_self } = await readFields(runtime, request, decision);
  const server = await runtime.auth.authorizationServer();
  const answer = (accept: boolean): Request =>
    authRequest(runtime, `${BASE}/consent`, { cookie: headers.cookie, body: { accept, oauth_query } });

  // Declining changes nothing, so it also proves the request genuine before anything is stored for it.
  const declined = await server.handler(answer(false));
  if (!declined.ok)
    throw badRequest("This request has expired or was altered. Start again from the app that sent you.");
  if (!agent && !as_self) return replyOf(declined);

  const id = await openConnection(ctx, new URLSearchParams(oauth_query).get("client_id") ?? "", agent);
  return replyOf(await server.consent(answer(true), id));
}

/**
 * Ends a connection whose client gives up a token, or whose tokens the library withdrew because one was replayed.
 * A connection's first tokens end those that it replaces.
 */
function tokenRoute(action: "token" | "revoke"): AuthRoute {
  return async (runtime, request) => {
    const { headers } = request;
    const form = new URLSearchParams(await readText({ ...runtime, actor: ANONYMOUS }, request, headers));
    form.delete("scope");
    const token = form.get(action === "token" ? "refresh_token" : "token") ?? "";
    const id = await connectionIdOf(runtime, token);

    const body = tidy(runtime, form);
    const reply = await forward(runtime, `${BASE}/${action}`, { body, authorization: headers.authorization });

    const ctx = { ...runtime, actor: operator("OAuth") };
    if (action === "token" && reply.status === 200 && form.get("grant_type") !== "refresh_token") {
      const { access_token } = JSON.parse(String(reply.body)) as { access_token: string };
      await replaceEarlierConnections(ctx, (await connectionIdOf(runtime, access_token)) ?? "");
    }

    const isGivenUp = action === "revoke" && reply.status === 200;
    if (id && (isGivenUp || !(await connectionIdOf(runtime, token)))) {
      const reason = isGivenUp ? "The client disconnected." : "A refresh token was used twice.";
      await runtime.db.write((tx) => endConnections(ctx, tx, { id }, reason));
    }
    return reply;
  };
}

const routes: AuthRouteTable = {
  [`GET ${RESOURCE_METADATA_PATH}`]: describeResource,
  [`GET ${SERVER_METADATA_PATH}`]: describeServer,
  // Where clients of MCP's earlier versions look.
  "GET /.well-known/oauth-protected-resource": describeResource,
  "GET /.well-known/oauth-authorization-server": describeServer,
  [`POST ${BASE}/register`]: register,
  [`GET ${BASE}/authorize`]: authorize,
  [`POST ${BASE}/consent`]: consent,
  [`POST ${BASE}/token`]: tokenRoute("token"),
  [`POST ${BASE}/revoke`]: tokenRoute("revoke"),
};

export const isOAuthPath = (path: string): boolean =>
  path.startsWith(`${BASE}/`) || path.includes("/.well-known/");

/** MCP clients probe for these routes after a 401, and crash on a page of HTML, so a miss is JSON too. */
export function serveOAuth(runtime: Runtime, request: IncomingMessage, path: string): Promise<Reply> {
  const route = routes[`${request.method} ${path.replace(/\/$/, "")}`];
  if (route && offersOAuth(runtime.settings)) return route(runtime, request);
  const cause = route ? "OAuth needs an https:// address in DEBRIEF_PUBLIC_URL." : "There is nothing here.";
  throw new Refusal("NOT_FOUND", `${cause} Connect to /mcp with "Authorization: Bearer dbf_…".`);
}
