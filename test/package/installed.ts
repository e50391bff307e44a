import { exec } from "node:child_process";
import { lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { bearer, clients, PASSWORD } from "#test/clients";
import { spawnServer } from "#test/process";
import { freshStore } from "#test/store";

/** Runs a command as a user's shell would: without the settings and programs that `npm run` adds. */
export async function shell(command: string, cwd: string, settings: Record<string, string> = {}) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(DEBRIEF_|npm_(package|lifecycle|config_(local_|global_)?prefix))/.test(name),
  );
  const PATH = process.env.PATH?.split(":").filter((folder) => !folder.includes("node_modules"));
  const env = { ...Object.fromEntries(inherited), PATH: PATH?.join(":"), ...settings };
  try {
    return (await promisify(exec)(command, { cwd, env, maxBuffer: 2 ** 26 })).stdout;
  } catch (error) {
    throw new Error(`${(error as Error).message}\n${(error as { stdout: string }).stdout}`, { cause: error });
  }
}

/** Every file and folder under this one, with when it last changed. */
export function inventory(folder: string) {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return new Set(names.map((name) => `${name} ${lstatSync(join(folder, name)).mtimeMs}`));
}

/** An installed `debrief`, serving a new store with one person and one agent that its own commands made. */
export async function serveInstalled(bin: string) {
  const store = await freshStore();
  const debrief = async (args: string) =>
    JSON.parse(await shell(`echo '${PASSWORD}' | '${bin}' ${args} --json`, store.dataDir, store.env));
  const email = "owner@example.com";
  await debrief(`user add ${email} --admin --password-stdin`);
  const { key } = await debrief(`agent add scout --owner ${email}`);
  const { key: readingKey } = await debrief(`user key ${email} --read-only`);

  const start = (PORT: string) =>
    spawnServer({ ...store.env, PORT }, ["sh", "-c", 'cd / && exec "$0" serve', bin]);
  let server = await start("0");
  const { url } = server;
  return {
    url,
    email,
    readingKey,
    scout: { key, ...clients(url, bearer(key)) },
    async restart() {
      await server.stop();
      server = await start(new URL(url).port);
    },
    async stop() {
      await server.stop();
      await store.remove();
    },
  };
}
