import { once } from "node:events";
import { request } from "node:http";
import { expect, test, vi } from "vitest";
import { bearer } from "#test/clients";
import { eventually } from "#test/eventually";
import { aReport } from "#test/examples";
import { team, type Team } from "#test/server";

/** Sends a POST's headers, and returns a function that sends its body and resolves to the status. */
async function begin({ url, runtime }: Team, path: string, key: string) {
  const authenticate = vi.spyOn(runtime.auth, "authenticate");
  const post = request(url + path, {
    method: "POST",
    headers: { ...bearer(key), "content-type": "application/json" },
  });
  const answered = once(post, "response");
  post.write(" ");
  await eventually(() => expect(authenticate).toHaveResolved());
  return async (body: object) => {
    post.end(JSON.stringify(body));
    return (await answered)[0].resume().statusCode;
  };
}

const call = { name: "report", arguments: aReport() };

test.for([
  ["/api/reports", aReport()],
  ["/api/trpc/reports.create", aReport()],
  ["/mcp", { jsonrpc: "2.0", id: 1, method: "tools/call", params: call }],
])("a key that is revoked while its body is on the way to %s files nothing", async ([path, body]) => {
  const server = await team();
  const finish = await begin(server, path, server.scout.key);
  const { keys } = await server.owner.api.agents.keys.query({ name: "scout" });
  await server.owner.api.agents.revokeKey.mutate({ name: "scout", id: keys[0].id });

  expect(await finish(body)).toBe(401);
  expect(await server.ctx.db.report.count()).toBe(0);
});

test("an admin who is demoted while their body is on the way acts as a member", async () => {
  const server = await team();
  const second = await server.person("second", "admin");
  const finish = await begin(server, "/api/people", second.key);
  await server.admin.api.people.setRole.mutate({ email: second.email, role: "member" });

  expect(await finish({ email: "friend@example.com", role: "admin" })).toBe(403);
});
