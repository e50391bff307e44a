import { fieldAt } from "@/core/fields/field";
import { columnField } from "@/core/rows/table";
import { fieldOfBlock } from "@/core/rows/tables-of";
import { mergeStats, type Stats, statsIn, type Summary } from "@/core/trends/summary";
import type { Column, Tile } from "@/core/view/blocks";
import { metricLabel } from "@/core/view/metric-label";
import type { Preview } from "@/core/view/preview-schema";
import { TITLE_SEPARATOR } from "@/core/view/shapes/place";
import type { View, WholeBlock } from "@/core/view/view";
import { type Direction, type NumberSetting, settingOf, type Settings, unitUnder } from "./settings";

interface Figure {
  unit: string | null;
  text?: string;
}

/** A series' numbers as their owner has described them, without those that measure nothing. */
export function applyToNumbers<Found extends Figure & { field: string; kind?: string }>(
  settings: Settings,
  numbers: Found[],
  table?: string,
): (Found & { good?: Direction })[] {
  if (settings.length === 0) return numbers;
  return numbers.flatMap((number) => {
    const setting = settingOf(settings, number, table);
    return setting?.isMeasure === false ? [] : [described(number, setting)];
  });
}

export function applyToSummary(settings: Settings, summary: Summary): Summary {
  if (settings.length === 0) return summary;
  const fields = summary.fields.flatMap((field) => {
    const setting = settingOf(settings, field);
    if (setting?.isMeasure === false) return [];
    const { text, good } = described({ ...field, unit: field.stats[0]?.unit ?? null }, setting);
    // Units that did not convert as they were sent may do so now.
    const stats: Stats[] = [];
    for (const each of field.stats.map((sent) => ({ ...sent, unit: unitUnder(setting, sent.unit) }))) {
      const at = stats.findIndex(({ unit }) => statsIn(unit, each));
      const same = stats[at];
      if (same) stats[at] = mergeStats(same, statsIn(same.unit, each) as Stats);
      else stats.push(each);
    }
    return { ...field, text, good, stats };
  });
  return { ...summary, fields };
}

export function applyToColumns(settings: Settings, columns: Column[], table: string): Column[] {
  return columns.map((column) => columnUnder(column, settingOf(settings, columnField(column), table)));
}

export function applyToView(settings: Settings, view: View): View {
  if (settings.length === 0) return view;
  const apply = (block: WholeBlock): WholeBlock => applyToBlock(settings, block);
  return { ...view, blocks: view.blocks.map(apply), shaped: view.shaped.map(apply) };
}

/** A preview keeps no ids and only the end of a title, so its numbers are known by the end of their fields. */
export function applyToPreview(settings: Settings, preview: Preview): Preview {
  if (settings.length === 0) return preview;
  const { tiles, table } = preview;
  const columns = table?.columns.map((column) => {
    const field = columnField(column);
    const matching = settings.filter(
      (each) => each.table !== undefined && settingOf([each], field, each.table),
    );
    return columnUnder(column, only(matching));
  });
  const settingOfPreviewed = ({ label, unit }: Tile): NumberSetting | undefined =>
    settingOfTile(settings, label, unit) ??
    only(
      settings.filter(
        (each) =>
          each.table === undefined &&
          (label.endsWith("…")
            ? each.label.startsWith(label.slice(0, -1))
            : label.includes(TITLE_SEPARATOR) && each.label.endsWith(TITLE_SEPARATOR + label)),
      ),
    );
  return {
    ...preview,
    ...(tiles && { tiles: tiles.map((tile) => tileUnder(tile, settingOfPreviewed(tile))) }),
    ...(table && columns && { table: { ...table, columns } }),
  };
}

function applyToBlock(settings: Settings, block: WholeBlock): WholeBlock {
  switch (block.kind) {
    case "kpi": {
      const settingOfOwn = ({ label, unit }: Tile): NumberSetting | undefined =>
        settingOfTile(settings, metricLabel(block.title, label), unit) ??
        settingOf(settings, { field: fieldAt([...block.id.split("."), label]) });
      return { ...block, tiles: block.tiles.map((tile) => tileUnder(tile, settingOfOwn(tile))) };
    }
    case "table":
      return { ...block, columns: applyToColumns(settings, block.columns, fieldOfBlock(block.id)) };
    case "chart": {
      const table = fieldOfBlock(block.id.replace(/~chart$/, ""));
      return {
        ...block,
        plot: { ...block.plot, series: applyToColumns(settings, block.plot.series, table) },
      };
    }
    default:
      return block;
  }
}

/** A tile's label may differ from its metric's by a unit or a wrapper. */
function settingOfTile(settings: Settings, label: string, unit: string | null): NumberSetting | undefined {
  const field = fieldAt(label.split(TITLE_SEPARATOR));
  return (
    // Beside a look-alike, a metric's field ends in its unit.
    settingOf(settings, { field: `${field}~${unit ?? ""}` }) ??
    settingOf(settings, { field }) ??
    settings.find((each) => each.table === undefined && each.label === label && each.sentUnit === unit)
  );
}

function tileUnder(tile: Tile, setting: NumberSetting | undefined): Tile {
  if (typeof tile.value !== "number") return tile;
  if (setting?.isMeasure !== false) return described(tile, setting);
  return { label: tile.label, value: tile.text ?? String(tile.value), unit: null, note: tile.note };
}

function columnUnder(column: Column, setting: NumberSetting | undefined): Column {
  if (column.type !== "number") return column;
  if (setting?.isMeasure !== false) return described(column, setting);
  return { key: column.key, label: column.label, type: "text", unit: null };
}

function described<Found extends Figure>(
  figure: Found,
  setting: NumberSetting | undefined,
): Found & { good?: Direction } {
  if (!setting) return figure;
  const unit = unitUnder(setting, figure.unit);
  // Text such as "12 ms" would go on showing the unit that has been replaced.
  const hasOutdatedText = unit !== figure.unit && figure.text !== undefined;
  return {
    ...figure,
    unit,
    ...(hasOutdatedText && { text: undefined }),
    ...(setting.good && { good: setting.good }),
  };
}

const only = <Value>(values: Value[]): Value | undefined => (values.length === 1 ? values[0] : undefined);
