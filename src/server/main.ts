import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { Refusal } from "@/core/refusal";
import { SECOND } from "@/core/time";
import { operator } from "./access/actor";
import { createCaller } from "./api/root";
import { serveRequest } from "./http/front-door";
import type { Pages } from "./http/pages";
import { refuse, send } from "./http/reply";
import { startJobs } from "./jobs/jobs";
import { serveMcp } from "./mcp/serve";
import type { Clock } from "./platform/platform";
import { readSettings, type Environment } from "./platform/settings";
import { lockDataDir } from "./platform/sql/sqlite/lock";
import { attachSockets } from "./realtime/sockets";
import { issueSetupLink } from "./services/people/link";
import { setRetention } from "./services/retention/setting";
import { closeRuntime, openRuntime, type Runtime } from "./services/runtime";
import type { Slot } from "./http/slot";

/** Longer than a proxy keeps an idle connection, so that it never sends on one that we have just closed. */
const KEEP_ALIVE = 75 * SECOND;
const TIME_TO_FINISH = 20 * SECOND;

const ONE_SERVER = "Stop it, or set DEBRIEF_DATA_DIR to another. Several instances need PostgreSQL.";
const STARTING = new Refusal("SERVICE_UNAVAILABLE", "Debrief is starting. Try again in a moment.", 1);

export interface ServerOptions {
  env: Environment;
  clock?: Clock;
  startPages(server: Server, slot: Slot): Promise<Pages>;
}

export interface RunningServer {
  runtime: Runtime;
  /** The one-time link that creates the first admin, while there is no one. */
  setupUrl: string | undefined;
  /** Finishes the requests that it has accepted, then closes the store. */
  stop(): Promise<void>;
}

/** Starts everything, in order. */
export async function startServer({ env, clock, startPages }: ServerOptions): Promise<RunningServer> {
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE });
  const undo: (() => unknown)[] = [];
  async function stop(): Promise<void> {
    for (const step of undo.splice(0).reverse()) await step();
  }

  try {
    // Listening comes first, because with port 0 it decides our address. Until we are ready, callers are told to retry.
    server.on("request", (_, response) => send(response, refuse(STARTING)));
    await listen(server, readSettings(env));
    undo.push(() => server.close());
    const settings = readSettings({ ...env, PORT: String((server.address() as AddressInfo).port) });

    if (!settings.databaseUrl) undo.push(lockDataDir(settings.dataDir, ONE_SERVER));
    const runtime = await openRuntime(settings, clock);
    undo.push(() => closeRuntime(runtime));
    const ctx = { ...runtime, actor: operator("server") };
    if (settings.retentionDays !== undefined) await setRetention(ctx, settings.retentionDays);
    const setupUrl = await issueSetupLink(ctx);

    const pages = await startPages(server, {
      mcp: (request) => serveMcp(runtime, request),
      api: (headers) =>
        createCaller(async () => ({
          ...runtime,
          actor: await runtime.access.authenticate(Object.fromEntries(headers)),
        })),
    });
    undo.push(() => pages.close(), startJobs(runtime));

    server.removeAllListeners("request");
    server.on("request", (request, response) => void serveRequest(runtime, pages, request, response));
    const sockets = attachSockets(runtime, server);
    undo.push(() => finishRequests(server), sockets.close);

    return { runtime, setupUrl, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function listen(server: Server, { port, host }: { port: number; host: string }): Promise<void> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const cause = code === "EADDRINUSE" ? "another program is using that port" : code;
    throw new Refusal(
      "CONFLICT",
      `Cannot listen on ${host}:${port}: ${cause}. Set PORT or DEBRIEF_HOST to another.`,
    );
  }
}

async function finishRequests(server: Server): Promise<void> {
  const closeIdle = setInterval(() => server.closeIdleConnections(), 20);
  const giveUp = setTimeout(() => server.closeAllConnections(), TIME_TO_FINISH);
  await once(server.close(), "close");
  clearInterval(closeIdle);
  clearTimeout(giveUp);
}
