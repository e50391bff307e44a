import type { ReportArguments } from "@/core/report/schemas";
import type { Call } from "./load";

// The same report, as each interface and each peer takes it.

type Headers = Record<string, string> | undefined;

export const overRest = (report: ReportArguments, headers: Headers): Call => ({
  path: "/api/reports",
  headers,
  body: JSON.stringify(report),
});

export const overTrpc = (report: ReportArguments, headers: Headers): Call => ({
  path: "/api/trpc/reports.create",
  headers,
  body: JSON.stringify(report),
});

export const toolCall = (name: string, input: object, headers: Headers): Call => ({
  path: "/mcp",
  headers: {
    ...headers,
    accept: "application/json, text/event-stream",
    "mcp-protocol-version": "2025-06-18",
  },
  body: JSON.stringify({
    jsonrpc: "2.0",
    id: 1,
    method: "tools/call",
    params: { name, arguments: input },
  }),
});

export const overMcp = (report: ReportArguments, headers: Headers): Call =>
  toolCall("report", report, headers);

export const asBatch = (reports: ReportArguments[], headers: Headers): Call => ({
  path: "/api/reports/batch",
  headers,
  body: JSON.stringify({ reports }),
});

/** As Prefect's own client sends a table. The key gives each agent's artifacts a history. */
export const toPrefect = ({ title, payload }: ReportArguments, agent: number): Call => ({
  path: "/api/artifacts/",
  body: JSON.stringify({
    key: `agent-${agent}`,
    type: "table",
    description: title,
    data: JSON.stringify(payload),
  }),
});

/** Each agent has a topic, because ntfy slows as one fills. */
export const toNtfy = ({ title, payload }: ReportArguments, agent: number, headers: Headers): Call => ({
  path: `/agent-${agent}`,
  headers: { ...headers, title },
  body: JSON.stringify(payload),
});
