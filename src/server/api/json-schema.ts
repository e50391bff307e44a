import { z } from "zod";

export type JsonSchema = z.core.JSONSchema.JSONSchema;

/** One field of an input, without the null that an optional field may allow. Its `type` is a single name. */
function withoutNull(field: JsonSchema | boolean | undefined): JsonSchema {
  const { anyOf, ...own } = typeof field === "object" ? field : ({} as JsonSchema);
  const merged = { ...anyOf?.[0], ...own };
  return { ...merged, type: [merged.type].flat()[0] };
}

export function fieldsOfInput(schema: z.ZodType): { fields: Map<string, JsonSchema>; required?: string[] } {
  const { properties = {}, required } = z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
  return {
    fields: new Map(Object.entries(properties).map(([name, field]) => [name, withoutNull(field)])),
    required,
  };
}

export const itemsOf = (list: JsonSchema): JsonSchema => withoutNull([list.items].flat()[0]);
