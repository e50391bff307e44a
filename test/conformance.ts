// Runs the MCP conformance suite against the built server. The suite needs Node 22 or later.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import type { AddressInfo } from "node:net";
import { bearer } from "./clients";
import { debrief, spawnServer } from "./process";
import { freshStore } from "./store";

/** The others need resources, prompts, logging, sessions, or the suite's own example tools. */
const SCENARIOS = ["server-initialize", "ping", "tools-list", "dns-rebinding-protection"];
const SUITE = "@modelcontextprotocol/conformance@0.1.16";

const store = await freshStore();
await debrief(store.env, ["user", "add", "owner@example.com"]);
const added = await debrief(store.env, ["agent", "add", "scout", "--owner", "owner@example.com", "--json"]);
const server = await spawnServer(store.env);

// The suite sends no credential, so a proxy adds the key and changes nothing else.
const proxy = createServer((request, response) => {
  const headers = { ...request.headers, ...bearer(JSON.parse(added.stdout).key) };
  request.pipe(
    forward(server.url + request.url, { method: request.method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode ?? 500, answer.headers)),
    ),
  );
});
await once(proxy.listen(0, "127.0.0.1"), "listening");
const url = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}/mcp`;

for (const scenario of SCENARIOS) {
  const args = ["--yes", SUITE, "server", "--url", url, "--scenario", scenario];
  const [status] = await once(spawn("npx", args, { cwd: store.dataDir, stdio: "inherit" }), "exit");
  if (status !== 0) process.exitCode = 1;
}

proxy.close().closeAllConnections();
await server.stop();
await store.remove();
