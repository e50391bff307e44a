import clsx from "clsx";
import { ArrowDown, ArrowUp } from "lucide-react";
import type { ReactNode } from "react";
import type { AllRows } from "@/core/rows/schemas";
import type { BlockOf, Column } from "@/core/view/blocks";
import { rankedColumns } from "@/core/view/column-roles";
import { Footnote } from "@/features/blocks/block-section";
import { Cell } from "@/features/blocks/values/cell";
import { MarkupLimit } from "@/features/blocks/values/markup-limit";
import { decimalsOf } from "@/features/blocks/values/decimals";
import { shownAt } from "@/features/trends/trend-chart";
import { Badge } from "@/ui/badge";
import { Table, Td, Th } from "@/ui/table";
import { DateTime } from "@/ui/time/date-time";

/** A cell is one short line, which has no room for more pieces of code, bold or links. */
const MARKUP_IN_SIGHT = 10;

const MOST_COLUMNS = 6;

interface Sorting {
  sort: string | null;
  order: "asc" | "desc" | null;
  onSort: (by: string) => void;
}

interface AllRowsTableProps {
  pages: AllRows[];
  /** The table in the open report, which tells which columns matter most. */
  shown: BlockOf<"table">;
  sorting: Sorting;
  onOpen: (row: string) => void;
}

export function AllRowsTable({ pages, shown, sorting, onOpen }: AllRowsTableProps): ReactNode {
  const { columns: all = [], by_day = false } = pages[0] ?? {};
  const rows = pages.flatMap((page) => page.rows);
  // The first column already gives a column that is the row's name.
  const named = all.find(({ key }) =>
    rows.every(({ row, cells }) => row.replace(/ \(\d+\)$/, "") === String(cells[key]).trim()),
  );
  const others = mainColumns(all, shown).filter((column) => column !== named);
  const columns = others.slice(0, MOST_COLUMNS);
  const firstRows = pages[0]?.rows ?? [];
  const firstCells = firstRows.map(({ cells }) => columns.map(({ key }) => cells[key] ?? null));
  const decimals = columns.map(({ type, unit }, at) =>
    type === "number" ? decimalsOf(firstCells, at, unit) : 0,
  );
  // Only the rarer kind of row is marked.
  const areMostPresent = firstRows.filter(({ present }) => present).length * 2 >= firstRows.length;

  return (
    <>
      <Table label="All rows">
        <thead>
          <tr>
            <Heading by="row" label={named?.label ?? "Row"} {...sorting} />
            {columns.map(({ key, label, type }) => (
              <Heading key={key} by={`cells.${key}`} label={label} end={type === "number"} {...sorting} />
            ))}
            <Heading by="first_seen" label="First seen" {...sorting} />
            <Heading by="last_seen" label="Last seen" {...sorting} />
          </tr>
        </thead>
        <tbody>
          {rows.map(({ row, cells, first_seen, last_seen, present }, position) => (
            <tr key={position} className="hover:bg-canvas">
              <Td className="h-9!">
                <button
                  type="button"
                  onClick={() => onOpen(row)}
                  className="link block max-w-40 truncate text-left sm:max-w-64"
                >
                  {row}
                </button>
              </Td>
              {columns.map((column, at) => (
                <Td key={column.key} end={column.type === "number"} className="h-9! max-w-56 truncate">
                  <MarkupLimit value={MARKUP_IN_SIGHT}>
                    <Cell
                      column={column}
                      value={cells[column.key] ?? null}
                      decimals={decimals[at]}
                      row={all.map(({ key }) => cells[key] ?? null)}
                    />
                  </MarkupLimit>
                </Td>
              ))}
              <Td className="h-9! whitespace-nowrap text-muted tabular-nums">
                <DateTime at={shownAt(first_seen, by_day)} />
              </Td>
              <Td className="h-9! whitespace-nowrap text-muted tabular-nums">
                <DateTime at={shownAt(last_seen, by_day)} className="mr-2" />
                {present && !areMostPresent && <Badge tone="accent">Current</Badge>}
                {!present && areMostPresent && <Badge>Gone</Badge>}
              </Td>
            </tr>
          ))}
        </tbody>
      </Table>
      {columns.length + Number(Boolean(named)) < all.length && (
        <Footnote>These are the main columns. Search and export cover them all.</Footnote>
      )}
    </>
  );
}

/** A few columns keep their sender's order. Of many, those that the report shows first come first. */
function mainColumns(all: Column[], { columns, column_roles }: BlockOf<"table">): Column[] {
  if (all.length <= MOST_COLUMNS + 1) return all;
  const ranked = rankedColumns(column_roles).flatMap(
    (at) => all.find(({ key }) => key === columns[at]?.key) ?? [],
  );
  return [...new Set([...ranked, ...all])];
}

function Heading({
  by,
  label,
  end,
  sort,
  order,
  onSort,
}: Sorting & { by: string; label: string; end?: boolean }): ReactNode {
  const current = sort === by ? (order ?? "asc") : undefined;
  const Arrow = current === "desc" ? ArrowDown : ArrowUp;
  return (
    <Th end={end} aria-sort={current && `${current}ending`}>
      <button
        type="button"
        onClick={() => onSort(by)}
        className={clsx(
          "group inline-flex h-9 items-center gap-1 hover:text-ink",
          current && "text-ink",
          end && "flex-row-reverse",
        )}
      >
        <span className="max-w-48 truncate">{label}</span>
        <Arrow className={clsx("size-3", !current && "opacity-0 group-hover:opacity-50")} />
      </button>
    </Th>
  );
}
