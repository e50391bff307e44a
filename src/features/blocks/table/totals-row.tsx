import clsx from "clsx";
import type { ReactNode } from "react";
import { formatNumber } from "@/core/values/format";
import type { ColumnTotal } from "@/core/view/blocks";
import type { LaidOutColumn } from "./columns";

interface TotalsRowProps {
  columns: LaidOutColumn[];
  totals: ColumnTotal[];
  isFiltered: boolean;
  /** Shown before the total of the column at this index. */
  markOf: (column: number) => ReactNode;
}

/** Stays in sight under the rows. It is left out where no column that is shown adds up. */
export function TotalsRow({ columns, totals, isFiltered, markOf }: TotalsRowProps): ReactNode {
  const cells = columns.map((column) => ({
    column,
    total: totals.find((each) => each.column === column.index),
  }));
  if (!cells.some(({ total }) => total)) return null;
  const isOnPhone = cells.some(({ column, total }) => total && column.isOnPhone);
  return (
    <tfoot className={clsx("print:table-row-group", !isOnPhone && "@max-lg:hidden")}>
      <tr>
        {cells.map(({ column, total }, place) => (
          <td
            key={column.index}
            className={clsx(
              "group sticky bottom-0 truncate border-t bg-canvas px-3 py-2 font-medium print:static print:px-1.5",
              total && "text-right tabular-nums",
              !column.isOnPhone && "@max-lg:hidden",
            )}
          >
            {place === 0 && (
              <span className="mr-2 text-muted">{isFiltered ? "Total of matches" : "Total"}</span>
            )}
            {total && !isFiltered && markOf(column.index)}
            {total && formatNumber(total.value, total.unit)}
          </td>
        ))}
        <td className="sticky bottom-0 border-t bg-canvas print:hidden" />
      </tr>
    </tfoot>
  );
}
