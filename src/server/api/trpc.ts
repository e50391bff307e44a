import { initTRPC, TRPCError } from "@trpc/server";
import { Refusal } from "@/core/refusal";
import { assertMayRead, assertSignedIn } from "@/server/access/policy";
import type { Context } from "@/server/services/context";
import { runInSequence } from "./batch";
import type { Meta } from "./meta";
import { toRefusal } from "./refusals";

const t = initTRPC
  .context<Context>()
  .meta<Meta>()
  .create({
    // In development tRPC would send stacks to the caller.
    isDev: false,
    errorFormatter: ({ shape, error }) => ({
      ...shape,
      data: {
        ...shape.data,
        retry_after: error.cause instanceof Refusal ? error.cause.retryAfterSeconds : undefined,
      },
    }),
  });

export const { router, createCallerFactory } = t;

const guarded = t.procedure.use(async ({ ctx, meta, type, next }) => {
  try {
    if (!meta?.open) {
      assertSignedIn(ctx.actor);
      if (type === "query") assertMayRead(ctx.actor);
    }
    const result = await (type === "query" && ctx.reserveMemory ? runInSequence(ctx, () => next()) : next());
    if (result.ok) return result;
    throw result.error;
  } catch (error) {
    const refusal = toRefusal(error, ctx.log);
    throw new TRPCError({ code: refusal.code, message: refusal.message, cause: refusal });
  }
});

/** Needs a credential. What that caller may do is for the service to decide. */
export const signedIn = guarded;

/** Needs no credential. */
export const open = guarded.meta({ open: true });
