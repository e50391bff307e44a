import { fork } from "node:child_process";
import { once } from "node:events";
import { environment } from "#test/process";

/** A process that runs one test's server after another. Starting a new one costs more than most tests do. */
export function startHost() {
  const child = fork(new URL("host.js", import.meta.url), {
    env: environment({}),
    execArgv: [],
    silent: true,
  });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream?.on("data", (chunk) => (output += chunk));
  const exited = once(child, "close");

  async function ask(message: { env?: Record<string, string> }) {
    child.send(message, () => undefined);
    const [answer] = await Promise.race([
      once(child, "message"),
      exited.then(() => Promise.reject(new Error(`The server stopped:\n${output}`))),
    ]);
    return answer as { url: string; setupUrl?: string };
  }

  return {
    /** As `spawnServer`, but Node's own variables have no effect, and there is no process to signal. */
    async serve(env: Record<string, string>) {
      output = "";
      return { ...(await ask({ env })), output: () => output, stop: async () => void (await ask({})) };
    },
    async close() {
      child.kill("SIGKILL");
      await exited;
    },
  };
}
export type Host = ReturnType<typeof startHost>;
