import { execFileSync, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { bearer } from "#test/clients";
import { freePort } from "../scripts/postgres.js";
import { sendOnce } from "./load";

export interface Peer {
  url: string;
  /** Each agent's credential. */
  agents: Record<string, string>[];
  countReports(): Promise<number>;
  /** Stops it and removes its store. */
  discard(): Promise<void>;
}

/** Starts a program on a loopback port and an empty folder, and waits until `healthPath` answers. */
async function launch(
  program: string,
  healthPath: string,
  configure: (port: number, folder: string) => { args: string[]; env: Record<string, string> },
): Promise<Pick<Peer, "url" | "discard">> {
  const [port, folder] = [await freePort(), mkdtempSync(join(tmpdir(), "debrief-peer-"))];
  const { args, env } = configure(port, folder);
  const PATH = [dirname(program), process.env.PATH].join(delimiter);
  const child = spawn(program, args, {
    env: { NODE_ENV: "production", PATH, HOME: folder, ...env },
    stdio: ["ignore", "ignore", "inherit"],
  });
  await once(child, "spawn");
  const exited = once(child, "exit");

  const url = `http://127.0.0.1:${port}`;
  while (!(await sendOnce(url, { path: healthPath }).catch(() => false))) {
    if (child.exitCode !== null) throw new Error(`${program} stopped with code ${child.exitCode}.`);
    await sleep(200);
  }
  return {
    url,
    async discard() {
      child.kill();
      await exited;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** At its quickest: with no authentication, no background services and no access log. */
export async function launchPrefect(program: string, { withPages = false } = {}): Promise<Peer> {
  const server = await launch(program, "/api/health", (port, folder) => ({
    args: `server start --host 127.0.0.1 --port ${port} --log-level ERROR --no-services`.split(" "),
    env: {
      PREFECT_HOME: folder,
      DO_NOT_TRACK: "1",
      PREFECT_SERVER_ANALYTICS_ENABLED: "false",
      PREFECT_SERVER_UI_ENABLED: String(withPages),
      PREFECT_UI_API_URL: `http://127.0.0.1:${port}/api`,
    },
  }));
  return {
    ...server,
    agents: [],
    countReports: async () =>
      Number(await sendOnce(server.url, { path: "/api/artifacts/count", body: "{}" })),
  };
}

/** With Debrief's promises: a token is checked, and a message is on disk before its answer. */
export async function launchNtfy(program: string, agentCount: number): Promise<Peer> {
  const token = `tk_${randomBytes(16).toString("hex").slice(0, 29)}`;
  const hash = execFileSync(program, ["user", "hash"], { input: `${token}\n${token}\n`, stdio: "pipe" });
  const server = await launch(program, "/v1/health", (port, folder) => ({
    args: ["serve"],
    env: {
      NTFY_LISTEN_HTTP: `127.0.0.1:${port}`,
      NTFY_LOG_LEVEL: "ERROR",
      NTFY_CACHE_FILE: join(folder, "cache.db"),
      NTFY_CACHE_STARTUP_QUERIES:
        "pragma journal_mode=WAL; pragma synchronous=full; pragma busy_timeout=15000;",
      NTFY_AUTH_FILE: join(folder, "auth.db"),
      NTFY_AUTH_DEFAULT_ACCESS: "deny-all",
      NTFY_AUTH_USERS: `bench:${hash.toString().trim()}:admin`,
      NTFY_AUTH_TOKENS: `bench:${token}`,
      NTFY_VISITOR_REQUEST_LIMIT_EXEMPT_HOSTS: "127.0.0.1",
    },
  }));
  const agents = Array.from({ length: agentCount }, () => bearer(token));
  return {
    ...server,
    agents,
    async countReports() {
      const topics = agents.map((_, agent) => `agent-${agent}`).join();
      const lines = await sendOnce(server.url, { path: `/${topics}/json?poll=1`, headers: bearer(token) });
      return lines.split("\n").filter(Boolean).length;
    },
  };
}
