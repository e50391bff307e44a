import { callTRPCProcedure, type AnyTRPCProcedure, type AnyTRPCRouter } from "@trpc/server";
import { z } from "zod";
import type { Context } from "@/server/services/context";
import type { Meta } from "./meta";
import type { Unparsed } from "./schemas";

/** What REST and the OpenAPI document need to know of a procedure. */
export interface Procedure extends Meta {
  /** Such as `reports.create`. */
  name: string;
  type: "query" | "mutation";
  input: z.ZodType;
  output: z.ZodType;
  call(ctx: Context, input: unknown): Promise<unknown>;
}

interface Definition {
  type: Procedure["type"];
  meta?: Meta;
  inputs: (z.ZodType | Unparsed<unknown>)[];
  output?: unknown;
}

/** tRPC has no public way to list a router's procedures, so this is the one place that reads its `_def`. */
export function proceduresOf(router: AnyTRPCRouter): Procedure[] {
  const procedures = router._def.procedures as Record<string, AnyTRPCProcedure>;
  return Object.entries(procedures).map(([name, procedure]) => {
    const { type, meta, inputs, output } = procedure._def as unknown as Definition;
    const [input = z.object({})] = inputs;
    // Parsing drops every field that the schema does not name, which keeps a row's secrets out of the answer.
    if (!(output instanceof z.ZodType)) throw new Error(`${name} needs .output() with a zod schema.`);
    return {
      ...meta,
      name,
      type,
      input: input instanceof z.ZodType ? input : input.schema,
      output,
      call: (ctx, sent) =>
        callTRPCProcedure({
          router,
          path: name,
          type,
          ctx,
          getRawInput: async () => sent,
          signal: undefined,
          batchIndex: 0,
        }),
    };
  });
}
