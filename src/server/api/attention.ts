import { z } from "zod";
import { ATTENTION_KINDS } from "@/core/attention/kinds";
import { ruleSchema } from "@/core/attention/rule-schema";
import { scheduleSchema } from "@/core/series/schedule";
import { dismissItem, snoozeItem } from "@/server/services/attention/dismiss";
import { expectationsSchema, getExpectations, setSchedule } from "@/server/services/attention/expectations";
import { ITEM_STATES, itemPageSchema, listItems } from "@/server/services/attention/list";
import { listRuleTables, ruleTablesSchema } from "@/server/services/attention/rule-tables";
import { addRule, removeRule, updateRule } from "@/server/services/attention/rules";
import { rest } from "./meta";
import { byId, done, paging, rowName, tableId, text } from "./schemas";
import { router, signedIn } from "./trpc";

const filters = z.object({
  state: z.enum(ITEM_STATES).default("open").describe("Closed items are kept for two weeks."),
  agent_name: text().optional(),
  kind: z.enum(ATTENTION_KINDS).optional(),
  report_id: text().optional().describe("Only the items that this report has a part in."),
  ...paging,
});

const limit = z.number().nullable().default(null);

const ruleOptions = {
  row: rowName.optional().describe("The name of a row, or `*` for any row."),
  block: tableId,
  missing_is_zero: z.boolean().optional().describe("Count a missing number as 0, and open no item about it."),
};
const metric = text().describe("A label, or a key in the payload. With `row`, it names a column.");

export const attentionRouter = router({
  list: signedIn
    .meta(rest("GET", "/attention", "List what needs a person"))
    .input(filters.prefault({}))
    .output(itemPageSchema)
    .query(({ ctx, input }) => listItems(ctx, input)),

  dismiss: signedIn
    .meta(rest("POST", "/attention/{id}/dismiss", "Close an item until its cause ends and returns"))
    .input(byId.strict())
    .output(done)
    .mutation(({ ctx, input }) => dismissItem(ctx, input.id)),

  snooze: signedIn
    .meta(rest("POST", "/attention/{id}/snooze", "Hide an item for a while"))
    .input(
      byId.extend({ hours: z.number().min(0).max(2400).default(24).describe("0 ends a snooze.") }).strict(),
    )
    .output(done)
    .mutation(({ ctx, input }) => snoozeItem(ctx, input.id, input.hours)),

  expectations: signedIn
    .meta(rest("GET", "/series/{id}/expectations", "Read a series' schedule and rules"))
    .input(byId)
    .output(expectationsSchema)
    .query(({ ctx, input }) => getExpectations(ctx, input.id)),

  setSchedule: signedIn
    .meta(rest("PUT", "/series/{id}/schedule", "Say when a series should report"))
    .input(byId.extend(scheduleSchema.shape).strict())
    .output(done)
    .mutation(({ ctx, input: { id, ...schedule } }) => setSchedule(ctx, id, schedule)),

  addRule: signedIn
    .meta(rest("POST", "/series/{id}/rules", "Set a threshold on a metric", { status: 201 }))
    .input(byId.extend({ metric, above: limit, below: limit, ...ruleOptions }).strict())
    .output(ruleSchema)
    .mutation(({ ctx, input: { id, ...rule } }) => addRule(ctx, id, rule)),

  updateRule: signedIn
    .meta(rest("PATCH", "/series/{id}/rules/{rule_id}", "Point a threshold at another number"))
    .input(byId.extend({ rule_id: text(), metric: metric.optional(), ...ruleOptions }).strict())
    .output(ruleSchema)
    .mutation(({ ctx, input: { id, rule_id, ...changes } }) => updateRule(ctx, id, rule_id, changes)),

  ruleTables: signedIn
    .meta(rest("GET", "/series/{id}/rule-tables", "List the tables whose rows can have a threshold"))
    .input(byId)
    .output(ruleTablesSchema)
    .query(({ ctx, input }) => listRuleTables(ctx, input.id)),

  removeRule: signedIn
    .meta(rest("DELETE", "/series/{id}/rules/{rule_id}", "Remove a threshold"))
    .input(byId.extend({ rule_id: text() }).strict())
    .output(done)
    .mutation(({ ctx, input }) => removeRule(ctx, input.id, input.rule_id)),
});
