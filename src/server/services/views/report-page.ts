import { z } from "zod";
import { badRequest } from "@/core/refusal";
import { reportSchema } from "@/core/report/schemas";
import { jsonBytes } from "@/core/view/json-size";
import type { PayloadPage } from "@/core/view/payload-page";
import type { RowSelection } from "@/core/view/row-selection";
import type { Context } from "@/server/services/context";
import { questionOfReport } from "@/server/services/questions/find";
import { findVisibleReport } from "@/server/services/reports/find";
import { getReport } from "@/server/services/reports/get";
import { headOf } from "@/server/services/reports/summary";
import { queryReport } from "./query";
import { selectedTableSchema } from "./selection-page";

export const reportPageSchema = z.object({
  ...reportSchema.omit({ payload: true }).shape,
  note: z.string().optional(),
  table: selectedTableSchema.optional(),
  payload: reportSchema.shape.payload,
  starts_at: z.array(z.union([z.string(), z.number()])).optional(),
  as_text: z.literal(true).optional(),
  next_offset: z.number().nullable().optional(),
});
type ReportPage = z.infer<typeof reportPageSchema>;

const ROOM_FOR_NOTE = 500;

/** A report, or the chosen rows of a table, in `bytes` of JSON: whole if it fits, or else the part from `offset`. */
export async function getReportPage(
  ctx: Context,
  { id, offset, bytes, rows }: { id: string; offset: number; bytes: number; rows?: RowSelection },
): Promise<ReportPage> {
  const report = await findVisibleReport(ctx, id);
  const head = { ...headOf(report), question: (await questionOfReport(ctx, id)) ?? undefined };
  const budget = bytes - jsonBytes(head) - ROOM_FOR_NOTE;
  if (offset === 0 && !rows && report.size_bytes <= budget) {
    const whole = await getReport(ctx, id);
    if (jsonBytes(whole) <= bytes) return whole;
  }

  const page = await (rows
    ? queryReport(ctx, id, "selectionPage", { offset, budget, rows })
    : queryReport(ctx, id, "payloadPage", { offset, budget }));
  if (!page)
    throw badRequest(
      `offset ${offset} is past the end of this report. Use 0, or a next_offset that you were given.`,
    );
  const { starts_at, next_offset, ...content } = page;
  if (offset === 0 && next_offset === null && !page.as_text) return { ...head, ...content };
  return { ...head, note: noteOf(page, rows !== undefined), ...page };
}

function noteOf({ as_text, next_offset }: PayloadPage, isSelection: boolean): string {
  const cut = as_text
    ? "This payload is too long for one result, and comes as JSON text: join the parts."
    : "This payload is too long for one result. starts_at is where this part begins, which may be inside a long text or row.";
  if (next_offset === null) return `${cut} This is the last part.`;
  return isSelection
    ? `${cut} For the next part, call get_report again with the same arguments and offset ${next_offset}.`
    : `${cut} For the next part, call get_report again with offset ${next_offset}. For only some rows of a table, pass search or sort.`;
}
