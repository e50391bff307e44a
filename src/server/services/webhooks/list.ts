import { z } from "zod";
import { ATTENTION_KINDS } from "@/core/attention/kinds";
import { type Format, FORMATS } from "@/core/webhooks/format";
import type { Context } from "@/server/services/context";
import { shownUrl, subscriptionOf } from "./describe";
import { ownWebhooks } from "./find";

export const webhookSchema = z
  .object({
    id: z.string(),
    url: z.string().describe("With any part that may be a secret left out."),
    format: z.enum(FORMATS),
    attention_kinds: z.array(z.enum(ATTENTION_KINDS)),
    report_types: z.array(z.string()),
    replies: z.boolean(),
    agent_names: z.array(z.string()).nullable().describe("Null for all that you may read."),
    with_content: z.boolean(),
    failing: z.boolean().describe("Whether its last request failed."),
    stopped_at: z
      .string()
      .nullable()
      .describe("When its receiver answered 410. Nothing is sent until it is resumed."),
    created_at: z.string(),
  })
  .meta({ id: "Webhook" });

export async function listWebhooks(ctx: Context): Promise<{ webhooks: z.infer<typeof webhookSchema>[] }> {
  const rows = await ctx.db.webhook.findMany({
    where: ownWebhooks(ctx),
    orderBy: [{ created_at: "asc" }, { id: "asc" }],
  });
  const webhooks = rows.map((row) => ({
    id: row.id,
    url: shownUrl(row),
    ...subscriptionOf(row),
    format: row.format as Format,
    with_content: row.with_content,
    failing: row.failures > 0,
    stopped_at: row.stopped_at?.toISOString() ?? null,
    created_at: row.created_at.toISOString(),
  }));
  return { webhooks };
}
