import { z } from "zod";
import { changesSchema, EMPTY_CHANGES } from "@/core/changes/changes";
import { badRequest, quote } from "@/core/refusal";
import type { Context } from "@/server/services/context";
import { findVisibleReport } from "@/server/services/reports/find";
import type { SummaryRow } from "@/server/services/reports/sql/feed";
import { entryOf, seriesEntrySchema } from "@/server/services/series/reports";
import { compareWithKept } from "./against-kept";
import { compare, comparisonKeys } from "./cache";
import { findPredecessors, planComparison } from "./load-comparison";

export const reportChangesSchema = z
  .object({
    previous_id: z
      .string()
      .nullable()
      .describe("The report compared against; null for the first of a series."),
    previous: seriesEntrySchema.nullable(),
    ...changesSchema.shape,
  })
  .meta({ id: "Changes" });
export type ReportChanges = z.infer<typeof reportChangesSchema>;

export async function getChanges(ctx: Context, id: string, againstId?: string): Promise<ReportChanges> {
  const report = await findVisibleReport(ctx, id);
  const sibling = againstId ? await findSibling(ctx, report, againstId) : undefined;
  const preceding = await findPredecessors(ctx, report);
  const against = sibling ?? preceding[0];
  if (!against) {
    const nothing = { previous_id: null, previous: null, summary: "Nothing earlier to compare with" };
    return { ...nothing, ...EMPTY_CHANGES, ...(await compareWithKept(ctx, report.seq)) };
  }

  const keyOf = await comparisonKeys(ctx);
  const plan = await planComparison(ctx, report, against, preceding);
  const changes = await compare(ctx, keyOf(report, against), plan);
  return { previous_id: against.id, previous: entryOf(against), ...changes };
}

async function findSibling(ctx: Context, report: SummaryRow, id: string): Promise<SummaryRow> {
  const other = await findVisibleReport(ctx, id);
  if ((["agent_name", "report_type", "subject"] as const).every((field) => other[field] === report[field]))
    return other;
  throw badRequest(
    `against ${quote(id)} is in another series. Name a report of the same agent, type and subject.`,
  );
}
