import { execFileSync, fork, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { mock } from "node:test";
import { brotliCompressSync } from "node:zlib";
import { freePort } from "#test/addresses";
import { clients } from "#test/clients";
import { startIdentityProvider } from "#test/identity-provider";
import { debrief } from "#test/process";
import { startReceiver } from "#test/receiver";
import { freshStore } from "#test/store";
import { findPostgres, startCluster } from "../../scripts/postgres.js";
import { FROZEN } from "./frozen";
import { timeOf } from "./series";
import { useRelease } from "./use";

// Keeps what a release stores and answers on each engine, with its backup and its client, for later versions to open.
// Run it once for each release: npx tsx test/releases/freeze.ts [A BUILT CHECKOUT, by default this one]

const checkout = resolve(process.argv[2] ?? ".");
const bin = join(checkout, "bin/debrief.js");
const { version } = JSON.parse(readFileSync(join(checkout, "package.json"), "utf8"));
const files: Record<string, Buffer | string> = {
  "client.tgz": readFileSync(join(checkout, "public/client.tgz")),
};

/** Resolves to the server's process, and what it printed as it started. */
async function start(env: Record<string, string>) {
  const child = fork(bin, ["serve"], {
    env: { ...env, NODE_ENV: "production", NOW: String(Date.now()) },
    execArgv: ["--no-warnings", "--import", new URL("clock.js", import.meta.url).href],
    stdio: ["ignore", "pipe", "inherit", "ipc"],
  });
  let output = "";
  await new Promise((resolve, reject) => {
    child.once("exit", () => reject(new Error(`The server stopped:\n${output}`)));
    child.stdout?.on("data", (chunk) => (output += chunk).includes("running at") && resolve(0));
  });
  return { child, output };
}

const stop = (child: ChildProcess, signal: NodeJS.Signals) => child.kill(signal) && once(child, "exit");

async function use(storeEnv: Record<string, string>) {
  mock.timers.setTime(timeOf(-4));
  const PORT = String(await freePort());
  const url = `http://127.0.0.1:${PORT}`;
  const receiver = await startReceiver();
  const provider = await startIdentityProvider(`${url}/api/auth/callback/oidc`);
  const env = {
    ...storeEnv,
    ...provider.settings,
    PORT,
    DEBRIEF_OIDC_DOMAINS: "example.org",
    DEBRIEF_WEBHOOK_ALLOW_PRIVATE: "true",
  };
  let server = await start(env);
  try {
    const notes = await useRelease({
      version,
      url,
      receiver,
      setupUrl: /http\S+token=\S+/.exec(server.output)?.[0] ?? "",
      async setDay(day) {
        mock.timers.setTime(timeOf(day));
        server.child.send(Date.now());
        await once(server.child, "message");
      },
      async restart() {
        await stop(server.child, "SIGTERM");
        server = await start(env);
      },
    });
    // The server is killed at once, so that this report's search terms are still waiting to be indexed.
    const words = Array.from({ length: 5001 }, (_, n) => `${n.toString(36)}q`).join(" ");
    const report = { report_type: "crawl.words", title: "Sliced", payload: { words } };
    await clients(url, notes.callers.crawler).api.reports.create.mutate(report);
    return notes;
  } finally {
    await stop(server.child, "SIGKILL");
    receiver.close();
    provider.stop();
  }
}

async function freezeSqlite() {
  const { env, dataDir, remove } = await freshStore();
  const read = (name: string) => readFileSync(join(dataDir, name));
  try {
    const notes = await use(env);
    // As the last to close the store, this also moves its journal into it.
    await debrief(env, ["backup", join(dataDir, "backup.db")], "", bin);
    files["sqlite.json"] = JSON.stringify({ ...notes, secret: read("secret").toString() });
    files["sqlite.db"] = read("debrief.db");
    files["backup.db"] = read("backup.db");
  } finally {
    await remove();
  }
}

async function freezePostgres() {
  const [{ env, remove }, cluster] = [await freshStore(), await startCluster()];
  try {
    files["postgres.json"] = JSON.stringify(await use({ ...env, DEBRIEF_DATABASE_URL: cluster.url }));
    const options = ["--rows-per-insert=100", "--no-owner", cluster.url];
    const dump = execFileSync(`${findPostgres()}/pg_dump`, options, { encoding: "utf8", maxBuffer: 2 ** 26 });
    // Lines that only psql, or only a newer PostgreSQL, would take.
    files["postgres.sql"] = dump.replace(/^(\\(un)?restrict|SET transaction_timeout) .*\n/gm, "");
  } finally {
    cluster.remove();
    await remove();
  }
}

// The identity provider runs here, and must agree with the server about the time.
mock.timers.enable({ apis: ["Date"] });
await freezeSqlite();
await freezePostgres();
mkdirSync(join(FROZEN, version), { recursive: true });
for (const [name, content] of Object.entries(files))
  writeFileSync(join(FROZEN, version, `${name}.br`), brotliCompressSync(content));
