import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startNext, type Pages } from "@/server/gateway/next";
import { send } from "@/server/http/reply";
import { startServer } from "@/server/main";
import { randomToken } from "@/server/platform/random";
import { readSettings } from "@/server/platform/settings";
import { signInByLink } from "./sign-in";
import { simulateHistory } from "./simulate";

/** Serves a simulated fleet from a temporary store, which goes when the process does. */
export async function runDemo(): Promise<{ link: string; stop(): Promise<void> }> {
  const dataDir = mkdtempSync(join(tmpdir(), "debrief-demo-"));
  process.on("exit", () => rmSync(dataDir, { recursive: true, force: true }));

  // Only the address is taken from the shell: any other setting could point at a store that matters.
  const { PORT, DEBRIEF_HOST, DEBRIEF_PUBLIC_URL } = process.env;
  const env = {
    PORT,
    DEBRIEF_HOST,
    DEBRIEF_PUBLIC_URL,
    DEBRIEF_DATA_DIR: dataDir,
    DEBRIEF_LOG_LEVEL: "warn",
  };
  const admin = { email: "demo@example.com", password: randomToken() };
  const simulation = await simulateHistory(readSettings(env), admin);

  const path = `/demo?token=${randomToken()}`;
  const withLink = (pages: Pages): Pages => ({
    ...pages,
    serve: async (request, response) =>
      request.url === path
        ? send(response, await signInByLink(server.runtime, admin))
        : pages.serve(request, response),
  });
  const server = await startServer({
    env,
    startPages: async (http, bridge) => withLink(await startNext(http, bridge)),
  });
  const stopFiling = simulation.keepFiling(server.runtime);

  return {
    link: server.runtime.settings.publicUrl + path,
    stop() {
      stopFiling();
      return server.stop();
    },
  };
}
