import clsx from "clsx";
import { ArrowDown, ArrowUp } from "lucide-react";
import type { ReactNode } from "react";
import type { LaidOutColumn } from "./columns";
import type { Sorting } from "./use-sort";

export const HEADER_CELL = "sticky top-0 z-1 border-b bg-canvas p-0 print:static";

interface ColumnHeaderProps {
  column: LaidOutColumn;
  order: Sorting["order"];
  width?: number;
  /** On a phone, the columns share its width. */
  fitsPhone: boolean;
  onSort: () => void;
}

export function ColumnHeader({ column, order, width, fitsPhone, onSort }: ColumnHeaderProps): ReactNode {
  const Arrow = order === "desc" ? ArrowDown : ArrowUp;
  return (
    <th
      scope="col"
      aria-sort={order && `${order}ending`}
      style={{ "--width": width && `${width}px` } as object}
      className={clsx(
        HEADER_CELL,
        column.type === "number" ? "text-right" : "text-left @lg:[.text-right+&]:pl-2",
        width && (fitsPhone ? "@lg:w-(--width)" : "w-(--width)"),
        !column.isOnPhone && "@max-lg:hidden",
      )}
    >
      <button
        type="button"
        onClick={onSort}
        aria-label={column.label.trim() ? undefined : "Unnamed column"}
        className={clsx(
          "group flex min-h-9 w-full items-center gap-1 px-3 [text-align:inherit] text-xs font-medium -outline-offset-2 hover:text-ink print:hidden",
          order ? "text-ink" : "text-muted",
          column.type === "number" && "flex-row-reverse",
        )}
      >
        <span title={column.label} className="max-w-72 truncate @max-lg:whitespace-normal">
          {column.label}
        </span>
        <Arrow
          className={clsx("size-3 shrink-0", !order && "opacity-0 group-hover:opacity-50 @max-lg:hidden")}
        />
      </button>
      {/* Chromium repeats a header on each printed page, but leaves its buttons blank. */}
      <span className="hidden p-1.5 text-xs font-medium text-muted print:block">{column.label}</span>
    </th>
  );
}
