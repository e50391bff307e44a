import { z } from "zod";
import { KINDS_ALERTED_BY_DEFAULT } from "@/core/attention/kinds";
import { FORMATS } from "@/core/webhooks/format";
import { listWebhooks, webhookSchema } from "@/server/services/webhooks/list";
import { deliverySchema, listDeliveries } from "@/server/services/webhooks/log";
import {
  createWebhook,
  deleteWebhook,
  replaceSecret,
  resumeWebhook,
  updateWebhook,
} from "@/server/services/webhooks/manage";
import { sendTestEvent } from "@/server/services/webhooks/send-test";
import { rest } from "./meta";
import { byId, done, subscribed, text } from "./schemas";
import { router, signedIn } from "./trpc";

const fields = z.object({
  url: text(2000),
  format: z
    .enum(FORMATS)
    .describe(
      "A Slack or Discord URL is recognised. Send `teams` for a Teams workflow. Otherwise `json` by default.",
    ),
  ...subscribed,
  replies: z.boolean().describe("Whether it hears of answers and notes."),
  agent_names: z
    .array(text(130))
    .max(200)
    .nullable()
    .describe("Only these agents. Null for all that you may read."),
  with_content: z.boolean().describe("Whether a report is sent with its content. On by default for a chat."),
});

const newWebhook = fields.partial().extend({
  url: fields.shape.url,
  attention_kinds: fields.shape.attention_kinds.default(KINDS_ALERTED_BY_DEFAULT),
  report_types: fields.shape.report_types.default([]),
});

const secret = z.string().describe("Shown only this once.");

export const webhooksRouter = router({
  list: signedIn
    .meta(rest("GET", "/webhooks", "List your webhooks", { refuses: ["FORBIDDEN"] }))
    .output(z.object({ webhooks: z.array(webhookSchema) }))
    .query(({ ctx }) => listWebhooks(ctx)),

  create: signedIn
    .meta(rest("POST", "/webhooks", "Add a webhook", { status: 201 }))
    .input(newWebhook.strict())
    .output(z.object({ id: z.string(), secret }))
    .mutation(({ ctx, input }) => createWebhook(ctx, input)),

  update: signedIn
    .meta(rest("PATCH", "/webhooks/{id}", "Change a webhook"))
    .input(byId.extend(fields.partial().shape).strict())
    .output(done)
    .mutation(({ ctx, input: { id, ...changes } }) => updateWebhook(ctx, id, changes)),

  replaceSecret: signedIn
    .meta(rest("POST", "/webhooks/{id}/secret", "Replace a webhook's signing secret"))
    .input(byId.strict())
    .output(z.object({ secret }))
    .mutation(({ ctx, input }) => replaceSecret(ctx, input.id)),

  resume: signedIn
    .meta(rest("POST", "/webhooks/{id}/resume", "Resume a webhook that has stopped"))
    .input(byId.strict())
    .output(done)
    .mutation(({ ctx, input }) => resumeWebhook(ctx, input.id)),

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
