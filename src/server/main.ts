import type { Server } from "node:http";
import { operator } from "./access/actor";
import { createCaller } from "./api/root";
import { issueSetupLink } from "./auth/passwords/links";
import { listen } from "./gateway/listener";
import type { Pages } from "./gateway/next";
import type { NextBridge } from "./gateway/next-bridge";
import { serveRequest } from "./gateway/router";
import { startJobs, type JobName } from "./jobs/jobs";
import { serveMcp } from "./mcp/serve";
import type { Clock } from "./platform/clock";
import { lockDataDir } from "./platform/db/sqlite/lock";
import { readSettings, type Environment } from "./platform/settings";
import { attachSockets } from "./realtime/sockets";
import { setRetention } from "./services/retention/setting";
import { closeRuntime, openRuntime, type Runtime } from "./services/runtime";

const ONE_SERVER = "Stop it, or set DEBRIEF_DATA_DIR to another. Several instances need PostgreSQL.";

export interface ServerOptions {
  env: Environment;
  clock?: Clock;
  /** The background jobs to run. Default: all. */
  jobs?: JobName[];
  startPages(server: Server, bridge: NextBridge): Promise<Pages>;
}

export interface RunningServer {
  runtime: Runtime;
  /** The one-time link that creates the first admin, while there is no one. */
  setupUrl: string | undefined;
  /** Finishes the requests that it has accepted, then closes the store. */
  stop(): Promise<void>;
}

/** Starts everything, in order. */
export async function startServer({ env, clock, jobs, startPages }: ServerOptions): Promise<RunningServer> {
  const undo: (() => unknown)[] = [];
  async function stop(): Promise<void> {
    for (const step of undo.splice(0).reverse()) await step();
  }

  try {
    // Listening comes first, because with port 0 it decides our address.
    const { server, port, open, close } = await listen(readSettings(env));
    undo.push(close);
    const settings = readSettings({ ...env, PORT: String(port) });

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
          actor: await runtime.auth.authenticate(Object.fromEntries(headers)),
        })),
    });
    undo.push(() => pages.close(), startJobs(runtime, jobs));

    const sockets = attachSockets(runtime, server);
    open((request, response) => void serveRequest(runtime, pages, request, response));
    // Again, so that requests finish before whatever they use is closed.
    undo.push(close, sockets.close, runtime.waiters.stop);

    return { runtime, setupUrl, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
