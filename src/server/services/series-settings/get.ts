import { z } from "zod";
import { columnName } from "@/core/rows/table";
import { fieldOfBlock } from "@/core/rows/tables-of";
import { directionSchema, settingOf } from "@/core/settings/settings";
import { meaningOf } from "@/core/view/shapes/keys";
import type { Context } from "@/server/services/context";
import { findVisibleSeries } from "@/server/services/series/find";
import { monitorOf } from "@/server/services/series/monitor";
import { loadChoices } from "./choices";

export const settingsSchema = z.object({
  numbers: z.array(
    z.object({
      metric: z.string().describe("Its keys in the payload or, with `block`, the key of its column."),
      block: z.string().optional(),
      label: z.string(),
      value: z.number().nullable().describe("As the report sent it. For a column, its first."),
      sent_unit: z.string().nullable(),
      takes_unit: z.boolean().describe("False for a list's length, and for a number written with its unit."),
      unit: z.string().nullable(),
      is_measure: z.boolean(),
      good: directionSchema.nullable(),
      leads: z.boolean(),
    }),
  ),
  tables: z.array(
    z.object({
      block: z.string(),
      title: z.string().nullable(),
      columns: z.array(z.object({ key: z.string(), label: z.string() })),
      row_key: z.array(z.string()).nullable().describe("The columns that the owner has said identify a row."),
      learned_key: z.array(z.string()).describe("Those that are used otherwise. Empty for the whole row."),
    }),
  ),
});
export type SeriesSettings = z.infer<typeof settingsSchema>;

/** The numbers and tables of one report, each with what the owner has said of it. */
export async function getSettings(ctx: Context, id: string, reportId?: string): Promise<SeriesSettings> {
  const series = await findVisibleSeries(ctx, id);
  const { settings, state } = monitorOf(series).series;
  const { numbers, tables } = await loadChoices(ctx, series, reportId);
  return {
    numbers: numbers.map((number) => {
      const { path: metric, block, label, value, unit: sent_unit, takesUnit: takes_unit } = number;
      const {
        unit = null,
        isMeasure = true,
        good = null,
        leads = false,
      } = settingOf(settings, number, number.table) ?? {};
      return { metric, block, label, value, sent_unit, takes_unit, unit, is_measure: isMeasure, good, leads };
    }),
    tables: tables.map(({ id: block, title, columns }) => {
      const keysOf = (names: string[]): string[] =>
        names.map((name) => columns.find((key) => columnName({ key }) === name) ?? name);
      const chosen = state.chosenKeys?.find(({ table }) => table === fieldOfBlock(block));
      return {
        block,
        title,
        columns: columns.map((key) => ({ key, label: meaningOf(key).label })),
        row_key: chosen ? keysOf(chosen.key) : null,
        learned_key: keysOf(state.tables.find((each) => each.id === block)?.rowKey?.key ?? []),
      };
    }),
  };
}
