import type { Field } from "@/core/fields/field";
import { badRequest, quote } from "@/core/refusal";
import type { Table } from "@/core/rows/table";
import { fieldOfBlock } from "@/core/rows/tables-of";
import type { TableOutline } from "@/core/series/outline";
import { columnField } from "@/core/series/table-rows";
import { quantityIn } from "@/core/values/cell";
import { readQuantity } from "@/core/values/quantity";
import type { Series } from "@/server/platform/generated/sqlite/client";
import type { Context } from "@/server/services/context";
import { findVisibleReport } from "@/server/services/reports/find";
import { loadCurrentReport } from "@/server/services/series/current-report";

/** A metric or a column that an owner can describe, as one report sent it. */
interface NumberChoice extends Field {
  /** For a column, the id and the field of its table. */
  block?: string;
  table?: string;
  value: number | null;
  unit: string | null;
  /** False for the length of a list, and for a number that is written with its unit, as `900 ms` is. */
  takesUnit: boolean;
}

export interface Choices {
  numbers: NumberChoice[];
  tables: TableOutline[];
}

/** What there is to describe in one report of a series: by default, its current one. */
export async function loadChoices(ctx: Context, series: Series, reportId?: string): Promise<Choices> {
  const latest_seq = reportId === undefined ? series.latest_seq : await seqIn(ctx, series, reportId);
  const { metrics = [], tables = [] } = (await loadCurrentReport(ctx, { ...series, latest_seq })) ?? {};
  const own = metrics
    .filter(({ kind }) => kind !== "cell" || tables.length === 0)
    .map(({ field, path, label, value, unit, kind, text }) => ({
      ...{ field, path, label, value, unit },
      takesUnit: kind !== "length" && !hasOwnUnit(text),
    }));
  return { numbers: [...own, ...tables.flatMap(columnsOf)], tables };
}

async function seqIn(ctx: Context, series: Series, id: string): Promise<number> {
  const { seq } = await findVisibleReport(ctx, id);
  if (await ctx.db.seriesPoint.count({ where: { report_seq: seq, series_id: series.id } })) return seq;
  throw badRequest(`report_id ${quote(id)} is in another series. Leave it out to use the latest report.`);
}

function columnsOf({ id, content }: TableOutline): NumberChoice[] {
  const { columns = [], rows = [] } = content === null ? {} : (JSON.parse(content) as Table);
  return columns.flatMap((column, at) => {
    if (column.type !== "number") return [];
    const cell = rows.find((row) => quantityIn(column, row[at] ?? null))?.[at] ?? null;
    return {
      ...columnField(column),
      block: id,
      table: fieldOfBlock(id),
      value: quantityIn(column, cell)?.value ?? null,
      unit: column.unit,
      takesUnit: column.unit_column === undefined && !rows.some((row) => hasOwnUnit(row[at])),
    };
  });
}

function hasOwnUnit(sent: unknown): boolean {
  return typeof sent === "string" && (readQuantity(sent)?.unit ?? null) !== null;
}
