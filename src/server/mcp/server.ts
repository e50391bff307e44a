import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import {
  CallToolRequestSchema,
  ErrorCode,
  ListToolsRequestSchema,
  JSONRPCRequestSchema,
  McpError,
  SUPPORTED_PROTOCOL_VERSIONS,
  type JSONRPCResultResponse,
  type CallToolResult,
} from "@modelcontextprotocol/sdk/types.js";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/sdk/validation/ajv";
import { quote } from "@/core/refusal";
import { toRefusal } from "@/server/api/refusals";
import { createCaller } from "@/server/api/root";
import { version } from "@/server/platform/package";
import type { Context } from "@/server/services/context";
import type { Tool } from "./tool";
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

const toolNamed = (name: string): Tool | undefined => tools.find(({ published }) => published.name === name);

async function callTool(ctx: Context, name: string, sent: Record<string, unknown>): Promise<CallToolResult> {
  const tool = toolNamed(name);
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

const toolCallSchema = JSONRPCRequestSchema.extend(CallToolRequestSchema.shape);

/**
 * Answers the one message that comes in bulk: a well-formed call of a tool. Setting up the SDK's server and transport
 * costs more than filing a report. Every other message, and so every protocol error, is left to them.
 */
export async function answerToolCall(
  ctx: Context,
  message: unknown,
  protocolVersion: string | undefined,
): Promise<JSONRPCResultResponse | undefined> {
  const { data: call } = toolCallSchema.safeParse(message);
  const isKnownVersion = !protocolVersion || SUPPORTED_PROTOCOL_VERSIONS.includes(protocolVersion);
  if (!call || call.params.task || !isKnownVersion || !toolNamed(call.params.name)) return undefined;
  return {
    jsonrpc: "2.0",
    id: call.id,
    result: await callTool(ctx, call.params.name, call.params.arguments ?? {}),
  };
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
