import clsx from "clsx";
import { ArrowDown, ArrowUp } from "lucide-react";
import type { ReactNode } from "react";
import type { Column } from "@/core/view/blocks";
import type { Sorting } from "./use-sort";

export const HEADER_CELL = "sticky top-0 z-1 border-b bg-canvas p-0 print:static";

interface ColumnHeaderProps {
  column: Column;
  order: Sorting["order"];
  width?: number;
  onSort: () => void;
}

export function ColumnHeader({ column, order, width, onSort }: ColumnHeaderProps): ReactNode {
  const Arrow = order === "desc" ? ArrowDown : ArrowUp;
  return (
    <th
      scope="col"
      aria-sort={order && `${order}ending`}
      style={{ width }}
      className={clsx(
        HEADER_CELL,
        column.type === "number" ? "text-right" : "text-left [.text-right+&]:pl-2",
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
        <span title={column.label} className="max-w-72 truncate">
          {column.label}
        </span>
        <Arrow className={clsx("size-3", !order && "opacity-0 group-hover:opacity-50")} />
      </button>
      {/* Chromium repeats a header on each printed page, but leaves its buttons blank. */}
      <span className="hidden p-1.5 text-xs font-medium text-muted print:block">{column.label}</span>
    </th>
  );
}
