import { z } from "zod";
import { version } from "@/server/platform/package";
import { rest } from "./meta";
import { described } from "./schemas";
import { open, router } from "./trpc";

export const systemRouter = router({
  health: open
    .meta(rest("GET", "/health", "Check that the server can reach its database"))
    .output(described(z.object({ status: z.literal("ok"), version: z.string() })))
    .query(async ({ ctx }) => {
      await ctx.db.store.findFirstOrThrow();
      return { status: "ok", version };
    }),
});
