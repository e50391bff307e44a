import type { AnyTRPCProcedure, AnyTRPCRouter } from "@trpc/server";
import { z } from "zod";
import type { Context } from "@/server/services/context";
import type { Meta } from "./meta";
import type { Described } from "./schemas";

/** A procedure as the clients see it. */
export interface Procedure extends Meta {
  /** Such as `reports.create`. */
  name: string;
  type: "query" | "mutation";
  input: z.ZodType;
  output: z.ZodType | undefined;
  call(ctx: Context, input: unknown): Promise<unknown>;
}

function schemaOf(parser: unknown): z.ZodType | undefined {
  return typeof parser === "function"
    ? (parser as Described<unknown>).schema
    : (parser as z.ZodType | undefined);
}

export function proceduresOf(router: AnyTRPCRouter): Procedure[] {
  return Object.entries(router._def.procedures as Record<string, AnyTRPCProcedure>).map(
    ([name, procedure]) => {
      const { type, meta, inputs, output } = procedure._def as AnyTRPCProcedure["_def"] & {
        output?: unknown;
      };
      return {
        ...(meta as Meta | undefined),
        name,
        type: type as Procedure["type"],
        input: schemaOf(inputs[0]) ?? z.object({}),
        output: schemaOf(output),
        call: (ctx, input) =>
          procedure({
            ctx,
            path: name,
            type,
            getRawInput: async () => input,
            signal: undefined,
            batchIndex: 0,
          }),
      };
    },
  );
}
