import { initTRPC, TRPCError } from "@trpc/server";
import type { LinkSubject } from "@/core/public-links";
import { Refusal } from "@/core/refusal";
import { assertLinkShows, assertMayRead, assertSignedIn } from "@/server/access/policy";
import { chargeVisitor } from "@/server/auth/public-links/rate-limit";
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
    if (ctx.actor.kind === "visitor") await chargeVisitor(ctx, ctx.actor);
    if (!meta?.open) {
      assertSignedIn(ctx.actor);
      assertLinkShows(ctx.actor, meta?.visitors);
      if (type === "query") assertMayRead(ctx.actor);
    }
    const result = await (type === "query" && ctx.reserveMemory ? runInSequence(ctx, () => next()) : next());
    if (result.ok) return ctx.writeAhead ? { ...result, data: ctx.writeAhead(result.data) } : result;
    throw result.error;
  } catch (error) {
    const refusal = toRefusal(error, ctx.log);
    throw new TRPCError({ code: refusal.code, message: refusal.message, cause: refusal });
  }
});

/** Needs a credential. What that caller may do is for the service to decide. */
export const signedIn = guarded;

/** The same, but the holder of this kind of public link may call it too. */
export const signedInOrVisitor = (visitors: LinkSubject): typeof guarded => guarded.meta({ visitors });

/** Needs no credential. */
export const open = guarded.meta({ open: true });
