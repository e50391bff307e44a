import type { Tool as Published } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import { LIMITS } from "@/core/limits";
import { looseReader } from "@/server/api/loose-input";
import { refusalOfInput } from "@/server/api/refusals";
import type { Caller } from "@/server/api/root";
import { refuseMisspelt } from "@/server/api/unknown-names";
import type { Context } from "@/server/services/context";

export interface Tool {
  published: Published;
  call(api: Caller, sent: Record<string, unknown>, ctx: Context): Promise<object>;
}

/**
 * A schema that every client accepts: types, descriptions, choices and `required`, and nothing else.
 * An argument of any shape is published as an open object, because clients drop the contents of any other.
 */
export function plainSchema(schema: z.ZodObject): Published["inputSchema"] {
  const { properties = {}, required } = z.toJSONSchema(schema, { io: "input" });
  const plain = Object.entries(properties).map(([name, field]) => {
    const { description, anyOf, ...own } = field as z.core.JSONSchema.JSONSchema;
    const { type, enum: choices } = anyOf?.[0] ?? own;
    const shape = type
      ? { type: [type].flat()[0], ...(choices && { enum: choices }) }
      : { type: "object", additionalProperties: true };
    return [name, { ...shape, description }];
  });
  return { type: "object", properties: Object.fromEntries(plain), ...(required && { required }) };
}

interface ReadingTool<Schema extends z.ZodObject> {
  name: string;
  title: string;
  description: string;
  input: Schema;
  call(api: Caller, input: z.output<Schema>, ctx: Context): Promise<object>;
}

/** A tool that only reads. Its arguments are tidied, then validated. */
export function readingTool<Schema extends z.ZodObject>({
  input,
  call,
  ...about
}: ReadingTool<Schema>): Tool {
  const tidy = looseReader(input, refuseMisspelt);
  return {
    published: {
      ...about,
      inputSchema: plainSchema(input),
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    call(api, sent, ctx) {
      const { data, error } = input.safeParse(tidy(sent));
      if (error) throw refusalOfInput(error);
      return call(api, data, ctx);
    },
  };
}

/** The first of these items that fit in one result, with room left for whatever surrounds them. */
export function takeWithinLimit<Item>(items: Item[]): Item[] {
  let length = 1000;
  return items.filter((item) => (length += JSON.stringify(item).length + 1) <= LIMITS.toolResultLength);
}
