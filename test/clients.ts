import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { createTRPCClient, httpLink } from "@trpc/client";
import { io } from "socket.io-client";
import type { AppRouter } from "@/server/api/root";

export const PASSWORD = "correct horse battery";

export const bearer = (key: string) => ({ authorization: `Bearer ${key}` });

/** Signs in as a browser would, and returns the headers that it would send from then on. */
export async function signIn(url: string, email: string, password = PASSWORD) {
  const response = await fetch(`${url}/api/auth/sign-in/email`, {
    method: "POST",
    headers: { "content-type": "application/json", origin: url },
    body: JSON.stringify({ email, password }),
  });
  if (!response.ok) throw new Error(`Sign-in answered ${response.status}: ${await response.text()}`);
  const cookies = response.headers.getSetCookie().map((cookie) => cookie.split(";")[0]);
  return { cookie: cookies.join("; "), origin: url };
}

/** Real clients for each transport of a running server, all with the same credential. */
export function clients(url: string, headers: Record<string, string> = {}) {
  return {
    headers,
    api: createTRPCClient<AppRouter>({ links: [httpLink({ url: `${url}/api/trpc`, headers })] }),

    /** `path` is under /api. A string or bytes are sent as they are. */
    async rest(method: string, path: string, body?: unknown, extraHeaders: Record<string, string> = {}) {
      const response = await fetch(`${url}/api${path}`, {
        method,
        headers: { "content-type": "application/json", ...headers, ...extraHeaders },
        body:
          typeof body === "string" || body instanceof Uint8Array ? (body as BodyInit) : JSON.stringify(body),
      });
      const bytes = Buffer.from(await response.arrayBuffer());
      const text = bytes.toString();
      const isJson = response.headers.get("content-type")?.includes("json");
      return {
        status: response.status,
        headers: response.headers,
        bytes,
        text,
        body: isJson ? JSON.parse(text) : undefined,
      };
    },

    async mcp() {
      const client = new Client({ name: "test", version: "1.0.0" });
      await client.connect(
        new StreamableHTTPClientTransport(new URL(`${url}/mcp`), { requestInit: { headers } }),
      );
      return client;
    },

    /** One tool call by the official client. */
    async tool(name: string, input: object = {}) {
      const client = await this.mcp();
      const result = await client.callTool({ name, arguments: { ...input } });
      await client.close();
      const [{ text }] = result.content as [{ text: string }];
      return {
        isError: result.isError === true,
        text,
        body: JSON.parse(text),
        structured: result.structuredContent,
      };
    },

    /** A connected socket, and everything that it has heard. */
    async listen() {
      const token = headers.authorization?.replace("Bearer ", "");
      const credential = token ? { auth: { token } } : { extraHeaders: headers };
      const socket = io(url, {
        transports: ["websocket"],
        forceNew: true,
        reconnection: false,
        ...credential,
      });
      const heard: { event: string; report_id?: string }[] = [];
      socket.onAny((event, notice) => heard.push({ event, ...notice }));
      await new Promise<void>((resolve, reject) =>
        socket.once("connect", resolve).once("connect_error", reject),
      );
      return { socket, heard };
    },
  };
}
export type Clients = ReturnType<typeof clients>;

/** Clients for whoever holds this public link. */
export function visitorOf({ url }: { url: string }) {
  const { origin, hash } = new URL(url);
  return clients(origin, bearer(hash.slice(1)));
}

/** The cookies in these headers, as Playwright takes them. */
export function browserCookies(url: string, { cookie }: { cookie?: string }) {
  return (cookie?.split("; ") ?? []).map((pair) => {
    const [name = "", value = ""] = pair.split(/=(.*)/);
    return { name, value, url };
  });
}
