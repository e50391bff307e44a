import assert from "node:assert/strict";
import { once } from "node:events";
import { request, type IncomingMessage } from "node:http";
import { json } from "node:stream/consumers";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import type { Clients } from "./clients";
import { aReport } from "./examples";

type Agent = Clients & { name: string };

export interface Stage {
  url: string;
  scout: Agent;
  /** A second agent. */
  rival: Agent;
}

const call = (name: string, input: unknown) => ({
  jsonrpc: "2.0",
  id: 1,
  method: "tools/call",
  params: { name, arguments: input },
});
const filing = call("report", aReport());

/** Sends no Accept header of its own, and follows no redirect. Fails unless the answer is JSON. */
async function send(url: string, headers: Record<string, string>, message?: unknown, method = "POST") {
  const sending = request(url, {
    method,
    headers: { "content-type": "application/json", ...headers },
    agent: false,
  });
  sending.end(typeof message === "string" ? message : JSON.stringify(message));
  const [response] = (await once(sending, "response")) as [IncomingMessage];
  assert.match(response.headers["content-type"] ?? "", /^application\/json/);
  const body = JSON.parse(JSON.stringify(await json(response)));
  return { status: response.statusCode, headers: response.headers, body };
}

async function files({ url, scout }: Stage, headers: Record<string, string>, path = "/mcp") {
  const answer = await send(url + path, { ...scout.headers, ...headers }, filing);
  assert.equal(answer.body.result?.structuredContent.success, true, JSON.stringify([headers, answer.body]));
  return answer;
}

const listTools = async ({ scout }: Stage) => (await (await scout.mcp()).listTools()).tools;

/** What ordinary MCP clients do. Each is checked on the handler alone, and again through Next's route. */
export const habits: Record<string, (stage: Stage) => Promise<void>> = {
  async "send objects and integers as strings, optionals as null or empty, and extra arguments"({ scout }) {
    const untidy = { payload: '{"errors": 3}', schema_version: "2", subject: null, status: "", mood: "fine" };
    const { body: receipt } = await scout.tool("report", { ...aReport(), ...untidy });
    const { payload, schema_version, subject, status } = await scout.api.reports.get.query({
      id: receipt.report_id,
    });
    assert.deepEqual([payload, schema_version, subject, status], [{ errors: 3 }, 2, null, "ok"]);
    assert.match(receipt.warnings.join(), /"mood"/);

    const listed = await scout.tool("list_reports", {
      limit: "1",
      hours: "24",
      search: "",
      cursor: null,
      x: 1,
    });
    assert.equal(listed.body.reports[0].id, receipt.report_id);
  },

  async "send the arguments themselves as a string, or as null"({ url, scout }) {
    const filed = await send(`${url}/mcp`, scout.headers, call("report", JSON.stringify(aReport())));
    assert.equal(filed.body.result.structuredContent.success, true);
    const listed = await send(`${url}/mcp`, scout.headers, call("list_reports", null));
    assert.ok(listed.body.result.structuredContent.count > 0);
  },

  async "reject all but plain schemas, and drop what is in an object that is not open"(stage) {
    const tools = await listTools(stage);
    for (const { name, inputSchema } of tools) {
      const { type, properties = {}, required = [], ...others } = inputSchema;
      assert.deepEqual([type, others], ["object", {}], name);
      for (const field of required) assert.ok(field in properties, `${name}.${field}`);

      for (const [field, schema] of Object.entries(properties as Record<string, Record<string, unknown>>)) {
        const { type, description, enum: _choices, additionalProperties, items, ...others } = schema;
        assert.deepEqual(
          [typeof type, typeof description, additionalProperties, items, others],
          [
            "string",
            "string",
            type === "object" || undefined,
            type === "array" ? { type: "string" } : undefined,
            {},
          ],
          `${name}.${field}`,
        );
      }
    }
    const { required, properties } = tools.find(({ name }) => name === "report")?.inputSchema ?? {};
    assert.deepEqual(required, ["report_type", "title", "payload"]);
    assert.equal((properties?.payload as { type: string }).type, "object");
  },

  async "accept only JSON, or anything, or say nothing"(stage) {
    for (const accept of ["application/json", "*/*"]) await files(stage, { accept });
    await files(stage, {});
  },

  async "call /mcp/, and lose the key on a redirect"(stage) {
    for (const path of ["/mcp/", "/mcp/?client=a"]) await files(stage, {}, path);
  },

  async "open a stream with GET, and end a session with DELETE"({ url, scout }) {
    for (const method of ["GET", "DELETE"]) {
      const headers = { ...scout.headers, accept: "text/event-stream" };
      const answer = await send(`${url}/mcp`, headers, undefined, method);
      assert.deepEqual([answer.status, answer.headers.allow], [405, "POST"]);
    }
  },

  async "keep a session's id over a restart"(stage) {
    const { headers } = await files(stage, { "mcp-session-id": "from-before" });
    assert.equal(headers["mcp-session-id"], undefined);
  },

  async "crash on HTML after a refusal"({ url, scout }) {
    const refused = await send(`${url}/mcp`, {}, filing);
    assert.equal(refused.status, 401);
    assert.match(refused.headers["www-authenticate"] ?? "", /^Bearer/);

    for (const name of ["oauth-protected-resource", "oauth-authorization-server", "openid-configuration"]) {
      for (const path of [`/.well-known/${name}`, `/.well-known/${name}/mcp`, `/mcp/.well-known/${name}`]) {
        const { status } = await send(url + path, {}, undefined, "GET");
        assert.ok(status === 200 || status === 404, `${path}: ${status}`);
      }
    }

    const huge = JSON.stringify(call("report", aReport({ payload: "x".repeat(17 * 2 ** 20) })));
    const tooLarge = await fetch(`${url}/mcp`, { method: "POST", headers: scout.headers, body: huge });
    assert.deepEqual([tooLarge.status, (await tooLarge.json()).code], [413, "PAYLOAD_TOO_LARGE"]);
    const cut = await send(`${url}/mcp`, scout.headers, '{"jsonrpc": "2.0", "id"');
    assert.deepEqual([cut.status, cut.body.error.code], [400, -32700]);
  },

  async "send more than the SDK's own reader takes"({ scout }) {
    const { body } = await scout.tool("report", aReport({ payload: { notes: "word ".repeat(950_000) } }));
    assert.equal(body.success, true);
  },

  async "try the 2026-07-28 protocol first, then fall back"({ url, scout }) {
    const client = new Client({ name: "test", version: "2.0.0" }, { versionNegotiation: { mode: "auto" } });
    const requestInit = { headers: scout.headers };
    await client.connect(new StreamableHTTPClientTransport(new URL(`${url}/mcp`), { requestInit }));
    const { structuredContent } = await client.callTool({ name: "report", arguments: aReport() });
    await client.close();
    assert.equal((structuredContent as { agent_name: string }).agent_name, scout.name);
  },

  async "all number their requests from 1"({ url, scout, rival }) {
    const senders = Array.from({ length: 20 }, (_, index) => (index % 2 ? scout : rival));
    const answers = await Promise.all(
      senders.map(({ headers }, index) =>
        send(`${url}/mcp`, headers, call("report", aReport({ report_type: `race.n${index}` }))),
      ),
    );
    assert.deepEqual(
      answers
        .map(({ body }) => body.result.structuredContent)
        .map((own) => [own.agent_name, own.report_type]),
      senders.map(({ name }, index) => [name, `race.n${index}`]),
    );
  },

  async "never call a tool that nothing tells them to use, and copy its examples"(stage) {
    assert.match((await stage.scout.mcp()).getInstructions() ?? "", /call `report`/);

    const { description = "" } = (await listTools(stage)).find(({ name }) => name === "report") ?? {};
    const kinds = [];
    for (const [, example] of description.matchAll(/^- [\w ]+: (\{.*)$/gm)) {
      const { body } = await stage.scout.tool("report", aReport({ payload: JSON.parse(example) }));
      kinds.push(body.rendered_as[0]);
    }
    assert.deepEqual(kinds, ["kpi", "table", "timeline", "markdown", "chart"]);
  },

  async "send an Origin from a desktop app or a local tool, which a foreign page may not"(stage) {
    const { url, scout } = stage;
    for (const origin of [url, "vscode-file://vscode-app", "http://localhost:6274"])
      await files(stage, { origin });

    const rebound = { ...scout.headers, host: "pages.example.com", origin: "http://pages.example.com" };
    assert.equal((await send(`${url}/mcp`, rebound, filing)).status, 403);
  },
};
