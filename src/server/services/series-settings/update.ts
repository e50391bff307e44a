import { z } from "zod";
import { tableNamed } from "@/core/attention/rule-target";
import { METRICS_PER_SERIES, metricNamed } from "@/core/fields/metric";
import { badRequest, quote } from "@/core/refusal";
import { columnName, findColumns, type RowKey } from "@/core/rows/table";
import { fieldOfBlock } from "@/core/rows/tables-of";
import { sizeOfTables, TABLES_PER_SERIES, type TableOutline } from "@/core/series/outline";
import type { MonitoredSeries, ReportContent } from "@/core/series/state";
import type { KeyChoice } from "@/core/settings/choose-key";
import { settingOfRule } from "@/core/settings/rules";
import { directionSchema, type NumberSetting, settingOf, type Settings } from "@/core/settings/settings";
import { audit } from "@/server/access/audit";
import type { Series } from "@/server/platform/generated/sqlite/client";
import { updateSeries } from "@/server/services/attention/update-series";
import type { Context } from "@/server/services/context";
import { DONE, type Done } from "@/server/services/done";
import { loadCurrentReport, withVerdicts } from "@/server/services/series/current-report";
import { findManagedSeries } from "@/server/services/series/find";
import { monitorOf } from "@/server/services/series/monitor";
import { upgradeSeries } from "@/server/services/series/upgrade";
import { workAhead } from "@/server/services/series/work-ahead";
import { pace } from "@/server/services/workload/pace";
import { runTask } from "@/server/services/workload/run";
import { type Choices, loadChoices } from "./choices";

const name = z.string().min(1).max(1000);

const numberChangeSchema = z.strictObject({
  metric: name.describe("A label, or a key in the payload. With `block`, a column."),
  block: name.optional().describe("The id of a table."),
  unit: z
    .string()
    .trim()
    .regex(/^\P{C}{1,20}$/u, "write a short unit, such as ms, USD cents or fraction")
    .nullish()
    .describe(
      "What its numbers are sent in, such as `ms`, `USD cents` or `fraction` (of 1). Null undoes it.",
    ),
  is_measure: z.boolean().optional().describe("False for a number that is only a name, such as a build's."),
  good: directionSchema.nullish(),
  leads: z.boolean().optional().describe("Whether it comes first on the series' card."),
});

const keyChangeSchema = z.strictObject({
  block: name.optional().describe("The id of a table. Default: the first."),
  row_key: z
    .array(name)
    .min(1)
    .max(4)
    .nullable()
    .describe("The columns that identify a row. Null undoes it."),
});

export const settingsChangeSchema = z.object({
  numbers: z.array(numberChangeSchema).max(METRICS_PER_SERIES).default([]),
  tables: z.array(keyChangeSchema).max(TABLES_PER_SERIES).default([]),
});

type Change = z.infer<typeof settingsChangeSchema> & { id: string; report_id?: string };

/** Changes only what is named. */
export async function updateSettings(
  ctx: Context,
  { id, report_id, numbers, tables }: Change,
): Promise<Done> {
  const before = await findManagedSeries(ctx, id);
  const choices = await loadChoices(ctx, before, report_id);
  const keys = tables.map(({ block, row_key }) => {
    const table = tableNamed(block, choices.tables);
    return { table: fieldOfBlock(table.id), key: row_key && keyIn(table, row_key) };
  });

  const plan = await workAhead(before, (row) => planSettings(ctx, row, { numbers, keys, choices }));

  await ctx.db.write(async (tx) => {
    const row = await findManagedSeries(ctx, id);
    await upgradeSeries(ctx, tx, [row]);
    const { planned, current } = await plan(row);
    const stored = { settings: planned.settings.length > 0 ? JSON.stringify(planned.settings) : null };

    await updateSeries(ctx, tx, [{ ...row, ...stored }], (monitor) => {
      const { series } = monitor;
      series.rules = planned.rules;
      series.state.chosenKeys = planned.state.chosenKeys;
      // So that open items speak in the new units and names.
      if (current && !series.archived) monitor.recheck(current);
    });
    await tx.series.update({ where: { id }, data: stored });
    const { agent_name, report_type } = row;
    await audit(ctx, tx, "series.settings", id, {
      agent_name,
      report_type,
      changes: JSON.stringify({ numbers, tables }),
    });
  });
  return DONE;
}

/** The series as the change will leave it, and its current report as it will then be judged. */
async function planSettings(
  ctx: Context,
  row: Series,
  { numbers, keys, choices }: Pick<Change, "numbers"> & { keys: KeyChoice[]; choices: Choices },
): Promise<{ planned: MonitoredSeries; current: ReportContent | null }> {
  const { series } = monitorOf(row);
  for (const change of numbers) {
    await pace();
    series.settings = changed(series.settings, change, choices);
  }
  if (series.settings.length > METRICS_PER_SERIES)
    throw badRequest(`A series may have settings for ${METRICS_PER_SERIES} numbers. Undo some first.`);
  const limited = series.rules.find((rule) => settingOfRule(series.settings, rule)?.isMeasure === false);
  if (limited)
    throw badRequest(`${quote(limited.metric)} has a limit, so it is a measure. Remove the limit first.`);

  const current = await loadCurrentReport(ctx, row);
  const tables = current?.tables ?? [];
  const bytes = keys.length * series.rules.length * sizeOfTables(tables);
  const planned = await runTask(ctx, { pool: "reading", bytes }, "chooseKeys", { series, keys, tables });
  return { planned, current: await withVerdicts(ctx, planned, current) };
}

function changed(settings: Settings, change: Change["numbers"][number], choices: Choices): Settings {
  const block = change.block === undefined ? undefined : tableNamed(change.block, choices.tables).id;
  const candidates = choices.numbers.filter((each) => each.block === block);
  const number =
    candidates.find(({ path }) => path === change.metric) ?? metricNamed(change.metric, candidates);
  const { field, path, label, table, unit: sentUnit, takesUnit } = number;
  if (change.unit && !takesUnit)
    throw badRequest(`${quote(label)} is a count of rows or is written with its unit. Leave out unit.`);
  if (change.leads && table !== undefined)
    throw badRequest(
      `${quote(label)} is a column, and only a single number can lead a card. Leave out leads.`,
    );

  const before = settingOf(
    settings.filter((each) => each.table === table),
    number,
    table,
  );
  const setting: NumberSetting = { sentUnit, ...before, field, path, label, table };
  if (change.unit !== undefined) Object.assign(setting, { sentUnit, unit: change.unit ?? undefined });
  if (change.good !== undefined) setting.good = change.good ?? undefined;
  if (change.leads !== undefined) setting.leads = change.leads || undefined;
  if (change.is_measure !== undefined) setting.isMeasure = change.is_measure ? undefined : false;

  const saysSomething = [setting.unit, setting.good, setting.leads, setting.isMeasure].some(
    (each) => each !== undefined,
  );
  return [...settings.filter((each) => each !== before), ...(saysSomething ? [setting] : [])];
}

function keyIn({ columns }: TableOutline, names: string[]): RowKey {
  const known = columns.map((key) => ({ key }));
  const missing = names.find((each) => !findColumns(known, [each]));
  if (missing === undefined) return [...new Set(names.map((key) => columnName({ key })))];
  const listed = columns.slice(0, 20).map((key) => quote(key));
  throw badRequest(`row_key ${quote(missing)} is not a column. Use one of ${listed.join(", ")}.`);
}
