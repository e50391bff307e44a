// Runs the built server and pages on one store after another, so that they are loaded only once. See `warm-server.ts`.
import { startNext } from "../dist/pages.js";
import { startServer } from "../dist/server.js";

let pages;
let server;

/** Next finds the current server through `globalThis.debrief`, so one instance serves them all. */
async function startPages(http, bridge) {
  pages ??= await startNext(http, bridge);
  globalThis.debrief = bridge;
  return { serve: pages.serve, close: async () => undefined };
}

async function start(env) {
  server = await startServer({ env, startPages });
  return { url: server.runtime.settings.publicUrl, setupUrl: server.setupUrl };
}

process.on("message", async ({ env }) => {
  try {
    await server?.stop();
    process.send(env ? await start(env) : {});
  } catch (error) {
    console.error(error);
    process.exit(1);
  }
});
process.on("disconnect", () => process.exit());
