export interface Connection {
  /** The address at which agents reach the server, such as `https://debrief.example.com`. */
  url: string;
  key: string;
}

export interface Snippet {
  id: string;
  client: string;
  /** One sentence that says where the code goes. */
  instruction: string;
  code: string;
}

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

  return [
    {
      id: "claude-code",
      client: "Claude Code",
      instruction: "Run this in the folder where the agent works.",
      code: `claude mcp add --transport http debrief ${shellWord(endpoint)} \\\n  --header ${header}`,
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
      id: "codex",
      client: "Codex",
      instruction: "Add this to ~/.codex/config.toml.",
      code: [
        "[mcp_servers.debrief]",
        `url = ${json(endpoint)}`,
        `http_headers = { Authorization = ${json(bearer)} }`,
      ].join("\n"),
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
      client: "OpenAI Agents SDK",
      instruction: "In Python, open the server and hand it to your agent.",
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

/** A paragraph for the agent's prompt: a model seldom calls a tool that nothing tells it to use. */
export function agentPrompt(agentName: string): string {
  const namespace = agentName.replaceAll(".", "-");
  return [
    "When you finish a piece of work, file the result with Debrief's `report` tool. Your team reads these reports,",
    "not your transcript. Give it a title that states the finding, and put the result itself in `payload`: numbers as",
    "numbers, records as a list of objects, prose as markdown. For recurring work, keep the same `report_type` (such as",
    `\`${namespace}.daily_summary\`) and the same field names each time, so that Debrief can show what changed.`,
    "Set `status` to `warning` or `error` when a person should look, and file a report even when the work fails.",
  ].join(" ");
}

function json(value: unknown): string {
  return JSON.stringify(value, null, 2);
}

function shellWord(text: string): string {
  return /^[\w./:-]+$/.test(text) ? text : `'${text.replaceAll("'", String.raw`'\''`)}'`;
}
