import {
  type Baseline,
  convertBaseline,
  newBaseline,
  observe,
  type Step,
  type UnusualNumber,
} from "@/core/attention/unusual";
import { incidentalColumns } from "@/core/rows/cells";
import { hasRole, ranksRows } from "@/core/rows/column-roles";
import { hashOf } from "@/core/rows/hash";
import { identityOf } from "@/core/rows/names";
import { fieldOfBlock } from "@/core/rows/tables-of";
import { applyToNumbers } from "@/core/settings/apply";
import { quantityIn } from "@/core/values/cell";
import type { TableOutline } from "./outline";
import type { MonitoredSeries } from "./state";
import { type Measure, type NamedTable, readRows } from "./table-rows";
import { USUALLY_CARRIES } from "./track-tables";

// A series' state is written with every report, so only so many numbers in rows have a history there.
const MOST_ROWS = 30;
const MOST_CELLS = 60;
const MOST_CHARACTERS = 32_000;

/** Takes in the numbers of the current report's small tables whose rows carry over, and returns the unusual ones. */
export function trackRows(
  { state, settings }: MonitoredSeries,
  tables: TableOutline[],
  step: Step,
): UnusualNumber[] {
  const unusual: UnusualNumber[] = [];
  let room = MOST_CELLS;
  for (const known of state.tables) {
    const outline = tables.find(({ id }) => id === known.id);
    const before = known.cells ?? {};
    if (!outline || outline.rows === 0) {
      room -= Object.keys(before).length;
      continue;
    }
    known.cells = undefined;
    const isSmall = outline.rows <= Math.min(MOST_ROWS, room) && outline.content.length <= MOST_CHARACTERS;
    if (!isSmall || !outline.hasNumbers || known.carries < 0) continue;

    const table = readRows(outline, state);
    const measures = measuresToWatch(table).slice(0, Math.floor(room / outline.rows));
    room -= measures.length * outline.rows;
    const identities = table.names.map(identityOf);
    for (const { field, label, index, column } of measures) {
      table.rows.forEach((row, at) => {
        const quantity = quantityIn(column, row[index] ?? null, row);
        const name = table.names[at] ?? "";
        const text = typeof row[index] === "string" ? row[index] : undefined;
        const place = `${known.id}\n${identities[at]}\n${field}`;
        const hash = hashOf(place);
        const cell = quantity ? continued(before[hash], quantity.unit) : before[hash];
        if (cell) (known.cells ??= {})[hash] = cell;
        const usual = cell && quantity && observe(cell, quantity, step);
        if (!usual || known.carries < USUALLY_CARRIES) return;
        for (const { value, unit } of applyToNumbers(
          settings,
          [{ field, ...quantity }],
          fieldOfBlock(known.id),
        ))
          unusual.push({ field: place, label: `${label} of ${name}`, value, unit, text, usual });
      });
    }
  }
  return unusual;
}

/** Ids, ranks and "last checked" times are numbers that measure nothing. */
function measuresToWatch(table: NamedTable): Measure[] {
  const incidental = incidentalColumns(table);
  return table.measures.filter(
    ({ column, index }) =>
      !incidental.includes(index) && !hasRole(column, "identifier") && !ranksRows(column, index, table.rows),
  );
}

/** What is known of a cell, in its present unit. */
function continued(known: Baseline | undefined, unit: string | null): Baseline {
  return known && convertBaseline(known, unit) ? known : { unit: unit ?? undefined, ...newBaseline() };
}
