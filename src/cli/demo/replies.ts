import type { ReportArguments } from "@/core/report/schemas";
import { personOf, type Actor } from "@/server/access/actor";
import type { Context } from "@/server/services/context";
import { fileReport } from "@/server/services/filing/file";
import { createNote } from "@/server/services/notes/create";
import { nameRow } from "@/server/services/rows/name-row";

const INVOICE: ReportArguments = {
  report_type: "finance.invoice_check",
  title: "Alder Freight billed $1,860 more than the order",
  payload: {
    invoiced: { value: 14_260, unit: "$" },
    ordered: { value: 12_400, unit: "$" },
    lines: [
      { item: "Pallet freight", ordered_usd: 11_200, invoiced_usd: 11_200 },
      { item: "Customs handling", ordered_usd: 1200, invoiced_usd: 1200 },
      { item: "Fuel surcharge", ordered_usd: 0, invoiced_usd: 1860 },
    ],
    summary: "The contract allows a fuel surcharge only with 30 days' notice, and I found none.",
  },
  question: "Should I pay Alder Freight's invoice, with its fuel surcharge?",
  options: ["Pay in full", "Pay without the surcharge", "Hold"],
  answer_by: "3 days",
};

/** Leaves a question open for the visitor, and a note on a lead. */
export async function addQuestionAndNote(ctx: Context, bookkeeper: Actor): Promise<void> {
  await fileReport({ ...ctx, actor: bookkeeper }, INVOICE);

  const asVisitor = { ...ctx, actor: personOf(await ctx.db.user.findFirstOrThrow()) };
  const { id } = await ctx.db.report.findFirstOrThrow({
    where: { report_type: "prospector.weekly_leads" },
    orderBy: { seq: "desc" },
    select: { id: true },
  });
  const { row } = await nameRow(asVisitor, { id, index: 0 });
  await createNote(asVisitor, {
    id,
    row,
    text: "They have just signed with Northgate. Leave them out until the autumn.",
  });
}
