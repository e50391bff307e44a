import { Option, type Command } from "commander";
import type { RunningServer } from "@/server/main";

export function stopOnSignal(server: Pick<RunningServer, "stop">): void {
  let stopping: Promise<void> | undefined;
  for (const signal of ["SIGINT", "SIGTERM"]) {
    process.on(signal, () => void (stopping ??= server.stop().then(() => process.exit(0))));
  }
}

export function addServe(program: Command): void {
  program
    .command("serve")
    .description("migrate the store, then serve")
    .addOption(new Option("--dev", "compile pages on demand").hideHelp())
    .action(async ({ dev = false }: { dev?: boolean }) => {
      // Loaded here, so that the other commands start quickly.
      const [{ startServer }, { startNext }] = await Promise.all([
        import("@/server/main"),
        import("@/server/gateway/next"),
      ]);
      const server = await startServer({
        env: process.env,
        startPages: (http, bridge) => startNext(http, bridge, dev),
      });
      stopOnSignal(server);

      const setup = server.setupUrl
        ? `\n\nOpen this one-time link to create the first admin:\n\n  ${server.setupUrl}\n`
        : "";
      console.log(`Debrief is running at ${server.runtime.settings.publicUrl}${setup}`);
    });
}
