import { z } from "zod";
import { version } from "@/server/platform/package";
import { scrapeMetrics } from "@/server/services/metrics/scrape";
import { rest } from "./meta";
import { downloadSchema } from "./schemas";
import { open, router, signedIn } from "./trpc";

export const systemRouter = router({
  health: open
    .meta(
      rest("GET", "/health", "Check that the server can reach its database, and whether that takes writes"),
    )
    .output(
      z.object({
        status: z.literal("ok"),
        version: z.string(),
        writable: z.boolean(),
        write_error: z.string().nullable().describe("Why reports and changes are being refused, if they are"),
      }),
    )
    .query(async ({ ctx }) => {
      await ctx.db.store.findFirstOrThrow();
      const { cause } = ctx.db.writeOutage;
      return { status: "ok", version, writable: cause === null, write_error: cause };
    }),

  metrics: signedIn
    .meta(
      rest("GET", "/metrics", "Read metrics, as Prometheus text", { download: true, refuses: ["FORBIDDEN"] }),
    )
    .output(downloadSchema)
    .query(async ({ ctx }) => {
      const { content_type, text } = await scrapeMetrics(ctx);
      return { filename: null, content_type, base64: Buffer.from(text).toString("base64") };
    }),
});
