import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import {
  CallToolRequestSchema,
  ErrorCode,
  ListToolsRequestSchema,
  McpError,
  type CallToolResult,
} from "@modelcontextprotocol/sdk/types.js";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/sdk/validation/ajv";
import { quote } from "@/core/refusal";
import { toRefusal } from "@/server/api/refusals";
import { createCaller } from "@/server/api/root";
import { version } from "@/server/platform/package";
import type { Context } from "@/server/services/context";
import { getReport } from "./tools/get-report";
import { getTrend } from "./tools/get-trend";
import { listAttention } from "./tools/list-attention";
import { listReports } from "./tools/list-reports";
import { report } from "./tools/report";

const tools = [report, listReports, getReport, getTrend, listAttention];

const options = {
  capabilities: { tools: {} },
  instructions:
    "Debrief is where your team sees your work. When you finish a task or a scheduled run, or find something " +
    "that needs a person, call `report` with the result. Send the data itself, and keep report_type the same from run to run.",
  // Shared, or each server would build its own.
  jsonSchemaValidator: new AjvJsonSchemaValidator(),
};

function resultOf(value: object): CallToolResult {
  return {
    content: [{ type: "text", text: JSON.stringify(value) }],
    structuredContent: value as Record<string, unknown>,
  };
}

async function callTool(ctx: Context, name: string, sent: Record<string, unknown>): Promise<CallToolResult> {
  const tool = tools.find(({ published }) => published.name === name);
  if (!tool) {
    const names = tools.map(({ published }) => published.name).join(", ");
    throw new McpError(ErrorCode.InvalidParams, `There is no tool ${quote(name)}. Use one of ${names}.`);
  }
  try {
    return resultOf(await tool.call(createCaller(ctx), sent, ctx));
  } catch (error) {
    // A result and not a protocol error, so that the model reads it and tries again.
    const { code, message } = toRefusal(error, ctx.log);
    return { ...resultOf({ code, message }), isError: true };
  }
}

/** A server for one caller. The SDK's `registerTool` would publish schemas that clients reject, and refuse untidy input. */
export function createMcpServer(ctx: Context): Server {
  const server = new Server({ name: "debrief", title: "Debrief", version }, options);
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: tools.map((tool) => tool.published) }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }) =>
    callTool(ctx, params.name, params.arguments ?? {}),
  );
  return server;
}
