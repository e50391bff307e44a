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

export const overMcp = (report: ReportArguments, headers: Headers): Call => ({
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
    params: { name: "report", arguments: report },
  }),
});

export const asBatch = (reports: ReportArguments[], headers: Headers): Call => ({
  path: "/api/reports/batch",
  headers,
  body: JSON.stringify({ reports }),
});

export const toPrefect = ({ title, payload }: ReportArguments, agent: number): Call => ({
  path: "/api/artifacts/",
  body: JSON.stringify({ key: `agent-${agent}`, type: "table", description: title, data: payload }),
});

export const toNtfy = ({ title, payload }: ReportArguments, topic: string, token: string): Call => ({
  path: `/${topic}`,
  headers: { authorization: `Bearer ${token}`, title },
  body: JSON.stringify(payload),
  // When one address sends several at once, ntfy refuses about 3 in 1,000 despite their token.
  resendOn: 403,
});
