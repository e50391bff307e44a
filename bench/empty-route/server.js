// A Next route that does nothing, behind a custom server. With `--direct` it is called past Next's router, as `/mcp` is.
import { createServer } from "node:http";
import { createRequire } from "node:module";
import next from "next";

const app = next({ dir: import.meta.dirname });
await app.prepare();

function direct() {
  const { handler } = createRequire(import.meta.url)("./.next/server/app/mcp/route.js");
  return (request, response) =>
    handler(request, response, { requestMeta: { relativeProjectDir: "bench/empty-route" } });
}

const serve = process.argv.includes("--direct") ? direct() : app.getRequestHandler();
const server = createServer(serve).listen(0, "127.0.0.1", () => {
  console.log(`The empty route is running at http://127.0.0.1:${server.address().port}`);
});
