import clsx from "clsx";
import { ChevronRight, Maximize2 } from "lucide-react";
import { memo, type MouseEvent, type ReactNode, useState } from "react";
import { clip, textOf } from "@/core/values/text";
import type { Row } from "@/core/view/blocks";
import { isRecordList } from "@/core/view/shapes/grid";
import type { EarlierCell } from "@/features/blocks/scope";
import { gist } from "@/features/blocks/values/cell";
import { CellChange, moveOf } from "@/features/blocks/values/cell-change";
import { countMarkedUp } from "@/features/blocks/values/inline-text";
import { SharedMarkup } from "@/features/blocks/values/markup-limit";
import { Button } from "@/ui/button";
import { Skeleton } from "@/ui/states";
import type { LaidOutColumn } from "./columns";
import { RowBlocks } from "./row-blocks";
import { TableCell } from "./table-cell";

export const ROW_HEIGHT = 37;

/** Shorter text stays on one line, so that only the columns that hold sentences wrap. */
const SENTENCE = 32;
/** On a phone or on paper, anything longer may wrap. */
const WORD = 12;
/** Text is laid out even where it is hidden, which is slow for a very long cell. */
const LONGEST = 4000;
const CELL = "border-b px-3 py-2 align-top group-last/row:border-b-0 print:px-1.5 print:py-1";

interface TableRowProps {
  /** The table's id. */
  block: string;
  columns: LaidOutColumn[];
  /** Undefined while its page loads. */
  row: Row | undefined;
  /** Its position as sent, and as shown. */
  index: number;
  position: number;
  /** Keeps to one line, as the rows of a long table must for its scrollbar to be right. */
  oneLine: boolean;
  /** The only row of its table, which has room to show its records at once. */
  isAlone: boolean;
  mark: ReactNode;
  earlier: EarlierCell[] | undefined;
  onOpen: (opened: { row: Row; index: number }) => void;
}

export const TableRow = memo(function TableRow({
  block,
  columns,
  row,
  index,
  position,
  oneLine,
  isAlone,
  mark,
  earlier,
  onOpen,
}: TableRowProps): ReactNode {
  /** The column whose records are open under the row. */
  const [expanded, setExpanded] = useState(() => (isAlone && row ? longestList(row) : undefined));

  function onClick({ target }: MouseEvent): void {
    const followsLink = target instanceof Element && target.closest("a, button");
    if (row && !followsLink && getSelection()?.isCollapsed) onOpen({ row, index });
  }

  function contentOf(column: LaidOutColumn): ReactNode {
    if (!row) return <Skeleton className="mt-1 h-3" />;
    const value = row[column.index] ?? null;
    if (oneLine || !isRecordList(value))
      return (
        <TableCell
          column={column}
          value={typeof value === "string" ? clip(value, LONGEST) : value}
          row={row}
        />
      );
    const isOpen = expanded === column.index;
    return (
      <button
        type="button"
        aria-expanded={isOpen}
        onClick={() => setExpanded(isOpen ? undefined : column.index)}
        className="flex max-w-full gap-1 text-left -outline-offset-2 hover:text-accent"
      >
        <ChevronRight
          className={clsx("mt-0.75 size-3.5 shrink-0 text-faint print:hidden", isOpen && "rotate-90")}
        />
        {gist(value)}
      </button>
    );
  }

  return (
    <>
      <tr
        aria-rowindex={position + 2}
        onClick={onClick}
        style={oneLine ? { height: ROW_HEIGHT } : undefined}
        className="group/row cursor-pointer break-inside-avoid hover:bg-canvas"
      >
        <SharedMarkup among={countMarkedUp(columns.map(({ index }) => row?.[index]))}>
          {columns.map((column, place) => {
            const was = earlier?.find((cell) => cell.column === column.index);
            const change = was &&
              row && { column, before: was.before, after: row[column.index] ?? null, row };
            const isMove = Boolean(change && moveOf(change));
            return (
              <td
                key={column.index}
                title={was && `Was ${textOf(was.before) || "empty"}`}
                className={clsx(
                  CELL,
                  was && !isMove && "bg-accent-soft/50",
                  column.type === "number" ? "text-right" : "@lg:[.text-right+&]:pl-5",
                  column.type !== "text" && "tabular-nums",
                  !column.isOnPhone && "@max-lg:hidden",
                )}
              >
                <div className={clsx("flex gap-2", oneLine && "h-5")}>
                  {place === 0 && mark}
                  <div className={wrappingOf(column, gist(row?.[column.index] ?? null).length, oneLine)}>
                    {change && (isMove || !oneLine) && <CellChange {...change} oneLine={oneLine} />}
                    {contentOf(column)}
                  </div>
                </div>
              </td>
            );
          })}
        </SharedMarkup>
        <td className="border-b p-1.5 align-top group-last/row:border-b-0 @max-lg:px-0 print:hidden">
          {row && (
            <Button
              variant="ghost"
              size="icon-sm"
              aria-label={`Open row ${position + 1}`}
              onClick={() => onOpen({ row, index })}
              className="float-right opacity-0 group-hover/row:opacity-100 focus-visible:opacity-100 pointer-coarse:opacity-100"
            >
              <Maximize2 className="size-3.5" />
            </Button>
          )}
        </td>
      </tr>
      {row && expanded !== undefined && (
        <tr className="group/row">
          <td colSpan={columns.length + 1} className="border-b bg-canvas p-4 group-last/row:border-b-0">
            <div className="sticky left-4 max-w-[calc(100cqw-2.5rem)]">
              <RowBlocks block={block} index={index} columns={[expanded]} />
            </div>
          </td>
        </tr>
      )}
    </>
  );
});

/** The column that lists the most records, if any lists several. */
function longestList(row: Row): number | undefined {
  const lengths = row.map((cell) => (isRecordList(cell) ? cell.length : 0));
  const most = Math.max(...lengths);
  return most > 1 ? lengths.indexOf(most) : undefined;
}

/** Text wraps only where it can be seen, so that a column off screen never makes the rows tall. */
function wrappingOf({ type, isInSight }: LaidOutColumn, length: number, oneLine: boolean): string {
  const isText = type !== "number" && type !== "link" && type !== "date";
  const mayWrap = !oneLine && isText && isInSight;
  const wraps = mayWrap && length > SENTENCE;
  return clsx(
    "min-w-0 flex-1 print:line-clamp-none print:max-w-none print:min-w-0",
    wraps ? "line-clamp-4 wrap-anywhere @lg:min-w-56" : "truncate",
    mayWrap && length > WORD && "@max-lg:min-w-24 @max-lg:whitespace-normal @max-lg:wrap-anywhere",
    !wraps && !oneLine && type !== "number" && (mayWrap ? "max-w-64" : "max-w-56 @max-lg:max-w-32"),
    type !== "number" && length > WORD && "print:whitespace-normal",
    // A text's own line breaks would otherwise still count.
    !isInSight && length > SENTENCE && "line-clamp-1 max-h-5 print:max-h-none",
    type === "date" && !oneLine && "@max-lg:whitespace-normal",
    type === "link" && "print:wrap-anywhere",
  );
}
