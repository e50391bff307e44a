import clsx from "clsx";
import { Maximize2 } from "lucide-react";
import { memo, type MouseEvent, type ReactNode } from "react";
import { clip, textOf } from "@/core/values/text";
import type { Row } from "@/core/view/blocks";
import type { EarlierCell } from "@/features/blocks/scope";
import { Cell, WasCell } from "@/features/blocks/values/cell";
import { Button } from "@/ui/button";
import { Skeleton } from "@/ui/states";
import type { LaidOutColumn } from "./columns";

export const ROW_HEIGHT = 37;

/** Shorter text stays on one line, so that only the columns that hold sentences wrap. */
const SENTENCE = 32;
/** On paper anything longer may wrap, since nothing scrolls. */
const WORD = 12;
/** Text is laid out even where it is hidden, which is slow for a very long cell. */
const LONGEST = 4000;
const CELL = "border-b px-3 py-2 align-top group-last/row:border-b-0 print:px-1.5 print:py-1";

interface TableRowProps {
  columns: LaidOutColumn[];
  /** Undefined while its page loads. */
  row: Row | undefined;
  position: number;
  /** Keeps to one line, as the rows of a long table must for its scrollbar to be right. */
  oneLine: boolean;
  mark: ReactNode;
  earlier: EarlierCell[] | undefined;
  onOpen: (row: Row) => void;
}

export const TableRow = memo(function TableRow({
  columns,
  row,
  position,
  oneLine,
  mark,
  earlier,
  onOpen,
}: TableRowProps): ReactNode {
  function onClick({ target }: MouseEvent): void {
    const followsLink = target instanceof Element && target.closest("a, button");
    if (row && !followsLink && getSelection()?.isCollapsed) onOpen(row);
  }

  return (
    <tr
      aria-rowindex={position + 2}
      onClick={onClick}
      style={oneLine ? { height: ROW_HEIGHT } : undefined}
      className="group/row cursor-pointer break-inside-avoid hover:bg-canvas"
    >
      {columns.map((column, index) => {
        const sent = row?.[index] ?? null;
        const value = typeof sent === "string" ? clip(sent, LONGEST) : sent;
        const was = earlier?.find((cell) => cell.column === index);
        const isWord = typeof value === "string" && value.length <= WORD;
        const wraps =
          !oneLine && column.type !== "link" && typeof value === "string" && value.length > SENTENCE;
        return (
          <td
            key={index}
            title={was && `Was ${textOf(was.before) || "empty"}`}
            className={clsx(
              CELL,
              was && "bg-accent-soft/50",
              column.type === "number" ? "text-right" : "[.text-right+&]:pl-5",
              column.type !== "text" && "tabular-nums",
            )}
          >
            <div className={clsx("flex gap-2", oneLine && "h-5")}>
              {index === 0 && mark}
              <div
                className={clsx(
                  "min-w-0 flex-1 print:line-clamp-none print:max-w-none print:min-w-0",
                  wraps ? "line-clamp-4 min-w-56 wrap-anywhere" : "truncate",
                  !wraps && !oneLine && column.type !== "number" && "max-w-64",
                  column.type !== "number" && !isWord && "print:whitespace-normal",
                  column.type === "link" && "print:wrap-anywhere",
                )}
              >
                {was && !oneLine && <WasCell column={column} value={was.before} />}
                {row ? (
                  <Cell column={column} value={value} decimals={column.decimals} />
                ) : (
                  <Skeleton className="mt-1 h-3" />
                )}
              </div>
            </div>
          </td>
        );
      })}
      <td className="border-b p-1.5 align-top group-last/row:border-b-0 print:hidden">
        {row && (
          <Button
            variant="ghost"
            size="icon-sm"
            aria-label={`Open row ${position + 1}`}
            onClick={() => onOpen(row)}
            className="float-right opacity-0 group-hover/row:opacity-100 focus-visible:opacity-100"
          >
            <Maximize2 className="size-3.5" />
          </Button>
        )}
      </td>
    </tr>
  );
});
