import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const BIN = fileURLToPath(new URL("../bin/debrief.js", import.meta.url));

/** None of the shell's own settings, which could point at a store that matters. */
export const environment = (env: Record<string, string>) => ({
  PATH: process.env.PATH,
  NODE_ENV: "production" as const,
  ...env,
});

/** Runs a `debrief` command from the bundle. Rejects, with `stderr` and `code`, if it fails. */
export function debrief(env: Record<string, string>, args: string[], stdin = "", bin = BIN) {
  const running = promisify(execFile)(process.execPath, [bin, ...args], { env: environment(env) });
  running.child.stdin?.end(stdin);
  return running;
}

/** The built server, pages and all, in a process of its own. */
export async function spawnServer(env: Record<string, string>, command = [process.execPath, BIN, "serve"]) {
  const [program = "", ...args] = command;
  const child = spawn(program, args, { env: environment(env), stdio: ["ignore", "pipe", "pipe"] });
  const exited = once(child, "exit");
  let output = "";

  const url = await new Promise<string>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (chunk) => {
        output += chunk;
        const [, address] = /running at (\S+)\n/.exec(output) ?? [];
        if (address) resolve(address);
      });
    }
    exited.then(() => reject(new Error(`The server stopped:\n${output}`)), reject);
  });

  return {
    url,
    setupUrl: /http\S+token=\w+/.exec(output)?.[0],
    child,
    output: () => output,
    async stop(signal: NodeJS.Signals = "SIGTERM") {
      child.kill(signal);
      await exited;
    },
  };
}
