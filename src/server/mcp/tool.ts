import type { Tool as Published, ToolAnnotations } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import { quote } from "@/core/refusal";
import { fieldsOfInput, itemsOf, type JsonSchema } from "@/server/api/json-schema";
import { looseReader } from "@/server/api/loose-input";
import { refusalOfInput } from "@/server/api/refusals";
import type { Caller } from "@/server/api/root";
import type { Unparsed } from "@/server/api/schemas";
import { refuseMisspelt } from "@/server/api/unknown-names";
import type { Context } from "@/server/services/context";

/** A tool gets no database: whatever it does, it does through procedures. */
type ToolContext = Pick<Context, "actor" | "clock">;

export interface Tool {
  published: Published;
  agentsOnly: boolean;
  call(api: Caller, sent: Record<string, unknown>, ctx: ToolContext): Promise<object>;
}

/** Clients use these to decide whether to ask their user before a call. */
const ANNOTATIONS = {
  reads: { readOnlyHint: true },
  adds: { readOnlyHint: false, destructiveHint: false, idempotentHint: false },
  changes: { readOnlyHint: false, destructiveHint: true, idempotentHint: true },
} satisfies Record<string, ToolAnnotations>;

interface ToolDefinition<Input> {
  name: string;
  title: string;
  description: string;
  effect: keyof typeof ANNOTATIONS;
  /** A person is not offered it. */
  agentsOnly?: boolean;
  /** Claude Code hides any other tool's description until the model searches for it. */
  alwaysLoad?: boolean;
  input: z.ZodType<Input> | Unparsed<Input>;
  call(api: Caller, input: Input, ctx: ToolContext): Promise<object>;
}

/** An argument of any shape is published as an open object, because clients drop the contents of any other. */
function plainField(field: JsonSchema): object {
  if (!field.type || field.type === "object") return { type: "object", additionalProperties: true };
  if (field.type === "array") return { type: "array", items: plainField(itemsOf(field)) };
  return { type: field.type, ...(field.enum && { enum: field.enum }) };
}

/** A schema that every client accepts: types, descriptions, choices and `required`, and nothing else. */
function plainSchema(schema: z.ZodType): Published["inputSchema"] {
  const { fields, required } = fieldsOfInput(schema);
  const properties = [...fields].map(([name, field]) => [
    name,
    { ...plainField(field), description: field.description },
  ]);
  return { type: "object", properties: Object.fromEntries(properties), ...(required && { required }) };
}

function argumentReader<Input>(schema: z.ZodType<Input>): (sent: Record<string, unknown>) => Input {
  const tidy = looseReader(schema, refuseMisspelt);
  return (sent) => {
    const { data, error } = schema.safeParse(tidy(sent));
    if (error) throw refusalOfInput(error);
    return data;
  };
}

/** Clients add arguments of their own, so an unknown one is not refused. But a model may have meant it as a filter. */
function warnOfIgnored(sent: Record<string, unknown>, { properties = {} }: Published["inputSchema"]): object {
  const known = Object.keys(properties);
  const ignored = Object.keys(sent).filter((name) => sent[name] !== null && !known.includes(name));
  if (ignored.length === 0) return {};
  const names = ignored.slice(0, 3).map((name) => quote(name));
  return { warnings: [`Ignored ${names.join(", ")}. This tool takes ${known.join(", ")}.`] };
}

export function defineTool<Input>(definition: ToolDefinition<Input>): Tool {
  const { effect, agentsOnly = false, alwaysLoad, input, call, ...about } = definition;
  const [schema, read] = input instanceof z.ZodType ? [input, argumentReader(input)] : [input.schema, input];
  const inputSchema = plainSchema(schema);
  return {
    published: {
      ...about,
      inputSchema,
      annotations: { ...ANNOTATIONS[effect], openWorldHint: false },
      ...(alwaysLoad && { _meta: { "anthropic/alwaysLoad": true } }),
    },
    agentsOnly,
    call: (api, sent, ctx) =>
      call(api, read(sent), ctx).then((result) =>
        effect === "reads" ? { ...result, ...warnOfIgnored(sent, inputSchema) } : result,
      ),
  };
}
