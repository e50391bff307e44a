import { z } from "zod";
import { badRequest } from "@/core/refusal";
import { reportSchema } from "@/core/report/schemas";
import type { Context } from "@/server/services/context";
import { findVisibleReport } from "@/server/services/reports/find";
import { getReport } from "@/server/services/reports/get";
import { headOf } from "@/server/services/reports/summary";
import { queryReport } from "./query";

export const reportPageSchema = z.object({
  ...reportSchema.omit({ payload: true }).shape,
  note: z.string().optional(),
  payload: reportSchema.shape.payload,
  starts_at: z.array(z.union([z.string(), z.number()])).optional(),
  next_offset: z.number().nullable().optional(),
});
type ReportPage = z.infer<typeof reportPageSchema>;

const ROOM_FOR_NOTE = 400;

/** A report in at most `length` characters of JSON: whole if it fits, or else the part of its payload from `offset`. */
export async function getReportPage(
  ctx: Context,
  { id, offset, length }: { id: string; offset: number; length: number },
): Promise<ReportPage> {
  const report = await findVisibleReport(ctx, id);
  const head = headOf(report);
  const budget = length - JSON.stringify(head).length - ROOM_FOR_NOTE;
  if (offset === 0 && report.size_bytes <= budget) return getReport(ctx, id);

  const page = await queryReport(ctx, id, "payloadPage", { offset, budget });
  if (!page)
    throw badRequest(
      `offset ${offset} is past the end of this report. Use 0, or a next_offset that you were given.`,
    );
  if (offset === 0 && page.next_offset === null) return { ...head, payload: page.payload };

  const next =
    page.next_offset === null
      ? "This is the last part."
      : `For the next part, call get_report again with offset ${page.next_offset}.`;
  return {
    ...head,
    note: `This payload is too long for one result, and is cut between rows or paragraphs. ${next}`,
    ...page,
  };
}
