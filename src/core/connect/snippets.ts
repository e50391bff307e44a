import { shellWord } from "./shell";

export interface Connection {
  /** The address at which agents reach the server, such as `https://debrief.example.com`. */
  url: string;
  key: string;
}

export interface Instructions {
  /** Says where the code goes. */
  instruction: string;
  code: string;
}

export interface Snippet extends Instructions {
  id: string;
  client: string;
  /** Another way, for those who cannot use the first. */
  alternative?: Instructions & { label: string };
}

/** The `debrief-client` command as one file, which each server offers, and where in the home folder it is kept. */
export const CLIENT_FILE = "debrief-client.mjs";
export const CLIENT_FOLDER = ".debrief-client";

/** For a model that it does not know, Codex would cut the middle out of these tools' answers at 12,000 bytes. */
const LONG_ANSWERS = ["get_report", "get_trend", "get_replies", "list_reports", "list_attention", "catch_up"];

const FIRST_REPORT = {
  report_type: "ops.hello",
  title: "First report",
  payload: { checks_passed: 12, uptime: "99.9%", summary: "Connected to Debrief." },
};

/** How to connect each client. The configuration files are the user's own, so that no key lands in a repository. */
export function connectionSnippets({ url, key }: Connection): Snippet[] {
  const base = url.replace(/\/$/, "");
  const endpoint = `${base}/mcp`;
  const bearer = `Bearer ${key}`;
  const header = shellWord(`Authorization: ${bearer}`);
  const remote = { url: endpoint, headers: { Authorization: bearer } };
  const command = `~/${CLIENT_FOLDER}/${CLIENT_FILE}`;
  const withCommand = (args: string): string =>
    [
      `curl -fsS ${shellWord(`${base}/${CLIENT_FILE}`)} \\`,
      `  --create-dirs -o ${command} &&`,
      `DEBRIEF_URL=${shellWord(base)} \\`,
      `DEBRIEF_KEY=${shellWord(key)} \\`,
      `  node ${command} ${args}`,
    ].join("\n");

  return [
    {
      id: "claude-code",
      client: "Claude Code",
      instruction:
        "Run this in the project where the agent works. From then on, an unattended run there is told to report and " +
        "given its replies. If it files nothing, its last message is filed.",
      code: withCommand("setup-claude-code"),
      alternative: {
        label: "Without Node",
        instruction:
          "This connects only the tools. Start each unattended run with --allowedTools mcp__debrief, or it will file nothing.",
        code: [
          "claude mcp remove --scope local debrief 2>/dev/null",
          `claude mcp add --transport http debrief ${shellWord(endpoint)} \\`,
          `  --header ${header}`,
        ].join("\n"),
      },
    },
    {
      id: "codex",
      client: "Codex",
      instruction:
        "Run this once. It replaces any earlier Debrief entry in your Codex settings, and lets unattended runs use the tools.",
      code: [
        'config="${CODEX_HOME:-$HOME/.codex}/config.toml"',
        'mkdir -p "${config%/*}" && codex mcp remove debrief >/dev/null &&',
        `touch "$config" && chmod 600 "$config" && cat >> "$config" <<'END'`,
        "",
        "[mcp_servers.debrief]",
        `url = ${json(endpoint)}`,
        `http_headers = { Authorization = ${json(bearer)} }`,
        'default_tools_approval_mode = "approve"',
        ...LONG_ANSWERS.map((tool) => `tools.${tool}.output_token_limit = 12000`),
        "END",
      ].join("\n"),
    },
    {
      id: "cursor",
      client: "Cursor",
      instruction: "Add this to ~/.cursor/mcp.json.",
      code: json({ mcpServers: { debrief: remote } }),
    },
    {
      id: "vscode",
      client: "VS Code",
      instruction: "Run “MCP: Open User Configuration” from the Command Palette, and add this.",
      code: json({ servers: { debrief: { type: "http", ...remote } } }),
    },
    {
      id: "script",
      client: "Scripts",
      instruction:
        "Run this with your own command after the two dashes. It files what the command prints, or how it failed.",
      code: withCommand("run \\\n  --type ops.disk_space -- df -h ."),
    },
    {
      id: "curl",
      client: "curl",
      instruction: "Run this to file a first report. Any script can file in the same way.",
      code: [
        `curl ${shellWord(`${base}/api/reports`)}`,
        `-H ${header}`,
        "-H 'Content-Type: application/json'",
        `-d ${shellWord(json(FIRST_REPORT).replaceAll("\n", "\n  "))}`,
      ].join(" \\\n  "),
    },
    {
      id: "openai-agents",
      client: "OpenAI Agents",
      instruction: "With the Python SDK, open the server and hand it to your agent.",
      code: `from agents import Agent, Runner
from agents.mcp import MCPServerStreamableHttp

async def run(task: str):
    async with MCPServerStreamableHttp(
        name="debrief",
        params={
            "url": ${json(endpoint)},
            "headers": {"Authorization": ${json(bearer)}},
        },
    ) as debrief:
        agent = Agent(name="Assistant", mcp_servers=[debrief])
        return await Runner.run(agent, task)`,
    },
    {
      id: "n8n",
      client: "n8n",
      instruction: "Attach an MCP Client Tool node to your AI Agent node, with these parameters.",
      code: [
        `Endpoint:          ${endpoint}`,
        "Server Transport:  HTTP Streamable",
        "Authentication:    Bearer Auth",
        `Bearer Token:      ${key}`,
      ].join("\n"),
    },
    {
      id: "mcp-remote",
      client: "mcp-remote",
      instruction:
        "For a client that speaks only stdio, such as Claude Desktop, add this to its MCP configuration.",
      code: json({
        mcpServers: {
          debrief: {
            command: "npx",
            // Some clients split arguments at spaces, so the header's value travels in the environment.
            args: [
              "-y",
              "mcp-remote",
              endpoint,
              "--header",
              "Authorization:${DEBRIEF_AUTH}",
              ...(endpoint.startsWith("http:") ? ["--allow-http"] : []),
            ],
            env: { DEBRIEF_AUTH: bearer },
          },
        },
      }),
    },
  ];
}

function json(value: unknown): string {
  return JSON.stringify(value, null, 2);
}
