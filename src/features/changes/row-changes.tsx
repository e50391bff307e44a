import clsx from "clsx";
import { type ReactNode, useState } from "react";
import type { ChangedRow, TableChange } from "@/core/changes/changes";
import { hasRole } from "@/core/rows/column-roles";
import { isBlank } from "@/core/values/text";
import type { Column } from "@/core/view/blocks";
import { Footnote } from "@/features/blocks/block-section";
import { Cell } from "@/features/blocks/values/cell";
import { WasCell } from "@/features/blocks/values/cell-change";
import { Badge } from "@/ui/badge";
import { Button } from "@/ui/button";
import { Table, Td, Th } from "@/ui/table";
import { Part, Rest } from "./part";

const ROWS_AT_FIRST = 8;
const FEW_COLUMNS = 7;
const MOST_COLUMNS = 30;

interface Listed extends Pick<ChangedRow, "row">, Partial<Pick<ChangedRow, "cells">> {
  kind: "New" | "Changed" | "Gone";
}

export function RowChanges({ table }: { table: TableChange }): ReactNode {
  const [limit, setLimit] = useState(ROWS_AT_FIRST);
  const name = table.title ?? "Rows";
  const rows: Listed[] = [
    ...table.added_rows.slice(0, limit).map((row) => ({ ...row, kind: "New" as const })),
    ...table.changed_rows.slice(0, limit).map((row) => ({ ...row, kind: "Changed" as const })),
    ...table.removed_rows.slice(0, limit).map((row) => ({ ...row, kind: "Gone" as const })),
  ];
  const changed = new Set(rows.flatMap(({ cells = [] }) => cells.map(({ column }) => column)));
  const columns = columnsToShow(table, rows, changed);
  // On a phone, any other column would push the changes off the screen.
  const onPhone = (index: number, column: Column): string | undefined =>
    changed.size === 0 || changed.has(index) || table.key.includes(index) || hasRole(column, "name")
      ? undefined
      : "max-sm:hidden";
  // A changed row shows as one by its cells.
  const hasMarks = rows.some(({ kind }) => kind !== "Changed");
  const hasMore =
    rows.length < table.added_rows.length + table.changed_rows.length + table.removed_rows.length;

  return (
    <Part title={name}>
      {rows.length > 0 && (
        <Table label={`Changes in ${name}`}>
          <thead>
            <tr>
              {hasMarks && <Th className="w-0">Change</Th>}
              {columns.map(([index, column]) => (
                <Th key={index} end={column.type === "number"} className={onPhone(index, column)}>
                  {column.label}
                </Th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ kind, row, cells }, position) => (
              <tr key={position} className={clsx(kind === "Gone" && "text-faint")}>
                {hasMarks && (
                  <Td className="h-9!">
                    {kind !== "Changed" && <Badge tone={kind === "New" ? "accent" : "neutral"}>{kind}</Badge>}
                  </Td>
                )}
                {columns.map(([index, column]) => {
                  const [value, change] = [row[index] ?? null, cells?.find((cell) => cell.column === index)];
                  return (
                    <Td
                      key={index}
                      end={column.type === "number"}
                      className={clsx(
                        "h-9! truncate",
                        change ? "max-w-96 bg-accent-soft/50" : "max-w-64",
                        changed.has(index) ? "max-sm:whitespace-normal" : "max-sm:max-w-28",
                        onPhone(index, column),
                      )}
                    >
                      {change && <WasCell column={column} value={change.before} row={row} />}
                      <Cell column={column} value={change ? change.after : value} row={row} />
                    </Td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </Table>
      )}
      {hasMore ? (
        <Button size="sm" className="mt-2" onClick={() => setLimit(Infinity)}>
          Show more rows
        </Button>
      ) : (
        <Rest count={table.added + table.changed + table.removed - rows.length} noun="row" />
      )}
      <Footnote>{notesOn(table).join(" ")}</Footnote>
    </Part>
  );
}

/** Of a wide table: the columns that identify rows, then those that changed, then the first few that hold anything. */
function columnsToShow(
  { columns, key }: TableChange,
  rows: Listed[],
  changed: Set<number>,
): [number, Column][] {
  if (columns.length <= FEW_COLUMNS) return [...columns.entries()];
  const needed = new Set([...key, ...changed]);
  const filled = [...columns.keys()].filter((at) => rows.some(({ row }) => !isBlank(row[at] ?? null)));
  return [...new Set([...needed, ...filled])]
    .slice(0, Math.min(Math.max(needed.size, FEW_COLUMNS), MOST_COLUMNS))
    .map((at) => [at, columns[at] as Column]);
}

function notesOn({
  key,
  columns,
  carries_over,
  absent,
  added_columns,
  removed_columns,
}: TableChange): string[] {
  const matchedOn = key.map((index) => columns[index]?.label).join(" and ") || "all their cells";
  return [
    carries_over
      ? `Rows are matched on ${matchedOn}.`
      : absent > 0
        ? "No earlier row is in this report. The next will tell whether each report brings its own."
        : "No row carries over from one report to the next, so none counts as gone.",
    added_columns.length > 0 ? `New columns: ${added_columns.join(", ")}.` : "",
    removed_columns.length > 0 ? `Columns gone: ${removed_columns.join(", ")}.` : "",
  ];
}
