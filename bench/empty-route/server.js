// A Next route that does nothing, behind a custom server like ours: the ceiling for MCP.
import { createServer } from "node:http";
import next from "next";

const app = next({ dir: import.meta.dirname });
await app.prepare();
const server = createServer(app.getRequestHandler()).listen(0, "127.0.0.1", () => {
  console.log(`The empty route is running at http://127.0.0.1:${server.address().port}`);
});
