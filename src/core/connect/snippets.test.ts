import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, onTestFinished, test } from "vitest";
import { clients } from "#test/clients";
import { aReport } from "#test/examples";
import { team } from "#test/server";
import { readReportType } from "@/core/report/type";
import { agentPrompt } from "./prompt";
import { connectionSnippets, type Connection } from "./snippets";

const shell = (code: string) => promisify(execFile)("bash", ["--norc", "-c", code]);
const codeFor = (id: string, connection: Connection) =>
  connectionSnippets(connection).find((snippet) => snippet.id === id)?.code ?? "";

function emptyFolder() {
  const folder = mkdtempSync(join(tmpdir(), "debrief-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

test("the curl snippet files a report with no warning", async () => {
  const { url, scout } = await team();
  const { stdout } = await shell(codeFor("curl", { url: `${url}/`, key: scout.key }));
  expect(JSON.parse(stdout)).toMatchObject({ success: true, agent_name: "scout", warnings: [] });
});

test("the mcp-remote snippet lets a stdio client file", async () => {
  const { url, scout } = await team();
  const { args, env } = JSON.parse(codeFor("mcp-remote", { url, key: scout.key })).mcpServers.debrief;
  const configDir = emptyFolder();
  const client = new Client({ name: "test", version: "1.0.0" });
  onTestFinished(() => client.close());

  // The installed copy stands in for `npx -y mcp-remote`.
  const [, program, ...rest] = args;
  await client.connect(
    new StdioClientTransport({
      command: `node_modules/.bin/${program}`,
      args: rest,
      env: { ...env, MCP_REMOTE_CONFIG_DIR: configDir },
      stderr: "ignore",
    }),
  );
  const result = await client.callTool({ name: "report", arguments: aReport() });
  expect(result.structuredContent).toMatchObject({ success: true, agent_name: "scout" });
});

test("the editors' snippets name the endpoint, with a header that it takes", async () => {
  const { url, scout } = await team();
  const cursor = JSON.parse(codeFor("cursor", { url, key: scout.key })).mcpServers.debrief;
  const vscode = JSON.parse(codeFor("vscode", { url, key: scout.key })).servers.debrief;

  expect(cursor.url).toBe(`${url}/mcp`);
  expect(vscode).toEqual({ type: "http", ...cursor });
  expect((await clients(url, cursor.headers).tool("report", aReport())).body.agent_name).toBe("scout");
});

test("the script snippet downloads the command, and files what a command printed", async () => {
  const { url, scout } = await team();
  await shell(`HOME='${emptyFolder()}'; ${codeFor("script", { url, key: scout.key })}`);
  expect((await scout.api.reports.list.query({})).reports).toMatchObject([
    { title: "Disk space", status: "ok" },
  ]);
});

test("the shell reads an address and a key as they are", async () => {
  const code = codeFor("claude-code", { url: "http://[::1]:3000", key: "it's $HOME" });
  const stubs = `curl() { echo "$2"; }; node() { printenv DEBRIEF_URL DEBRIEF_KEY; }`;
  const { stdout } = await shell(`${stubs}; ${code}`);
  expect(stdout).toBe("http://[::1]:3000/debrief-client.mjs\nhttp://[::1]:3000\nit's $HOME\n");
});

test.for(["scout", "ops.eu.", "a..b"])("the prompt for %s suggests a type that can be filed", (name) => {
  const [, type] = /such as `(.*?)`/.exec(agentPrompt(name)) ?? [];
  expect(readReportType(type, name, [])).toBe(type);
});

test("the manual shows the same snippets as the pages", () => {
  const squeeze = (text: string) => text.replace(/\s/g, "");
  const manual = squeeze(readFileSync("docs/agents.md", "utf8"));
  for (const { code, alternative } of connectionSnippets({
    url: "https://debrief.example.com",
    key: "dbf_…",
  })) {
    expect(manual).toContain(squeeze(code));
    expect(manual).toContain(squeeze(alternative?.code ?? ""));
  }
  expect(manual.replaceAll(">", "")).toContain(squeeze(agentPrompt("scout")));
});
