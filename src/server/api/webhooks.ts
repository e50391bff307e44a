import { z } from "zod";
import { ATTENTION_KINDS, KINDS_ALERTED_BY_DEFAULT } from "@/core/attention/kinds";
import { deliverySchema, listDeliveries } from "@/server/services/webhooks/log";
import {
  createWebhook,
  deleteWebhook,
  listWebhooks,
  updateWebhook,
  webhookSchema,
} from "@/server/services/webhooks/manage";
import { sendTestEvent } from "@/server/services/webhooks/send-test";
import { rest } from "./meta";
import { byId, done, text } from "./schemas";
import { router, signedIn } from "./trpc";

const kinds = z.array(z.enum(ATTENTION_KINDS));
const types = z
  .array(text(130))
  .max(100)
  .describe("Each is exact, a prefix such as `ops.*`, or `*` for all.");

const newWebhook = z.object({
  url: text(2000),
  format: z.enum(["json", "slack"]).default("json"),
  attention_kinds: kinds.default(KINDS_ALERTED_BY_DEFAULT),
  report_types: types.default([]),
});

export const webhooksRouter = router({
  list: signedIn
    .meta(rest("GET", "/webhooks", "List your webhooks", { refuses: ["FORBIDDEN"] }))
    .output(z.object({ webhooks: z.array(webhookSchema) }))
    .query(({ ctx }) => listWebhooks(ctx)),

  create: signedIn
    .meta(rest("POST", "/webhooks", "Add a webhook", { status: 201 }))
    .input(newWebhook.strict())
    .output(z.object({ id: z.string(), secret: z.string().describe("Shown only this once.") }))
    .mutation(({ ctx, input }) => createWebhook(ctx, input)),

  update: signedIn
    .meta(rest("PATCH", "/webhooks/{id}", "Change what a webhook hears of"))
    .input(byId.extend({ attention_kinds: kinds.optional(), report_types: types.optional() }).strict())
    .output(done)
    .mutation(({ ctx, input: { id, ...choices } }) => updateWebhook(ctx, id, choices)),

  delete: signedIn
    .meta(rest("DELETE", "/webhooks/{id}", "Delete a webhook"))
    .input(byId.strict())
    .output(done)
    .mutation(({ ctx, input }) => deleteWebhook(ctx, input.id)),

  test: signedIn
    .meta(rest("POST", "/webhooks/{id}/test", "Send a test event"))
    .input(byId.strict())
    .output(z.object({ delivered: z.boolean(), result: z.string() }))
    .mutation(({ ctx, input }) => sendTestEvent(ctx, input.id)),

  deliveries: signedIn
    .meta(
      rest("GET", "/webhooks/{id}/deliveries", "Read a webhook's delivery log", { refuses: ["FORBIDDEN"] }),
    )
    .input(byId)
    .output(z.object({ deliveries: z.array(deliverySchema) }))
    .query(({ ctx, input }) => listDeliveries(ctx, input.id)),
});
