import type { ReactNode } from "react";
import type { Json } from "@/core/json/value";
import type { Column, ColumnRole, Row } from "@/core/view/blocks";
import { displayName } from "@/core/view/shapes/names";
import { Cell } from "@/features/blocks/values/cell";
import { Badge } from "@/ui/badge";

interface TableCellProps {
  column: Column & { role: ColumnRole; decimals?: number };
  value: Json;
  row: Row;
}

/** A cell's content. A state is a badge, whether it came as a word, a named object or a boolean such as `ok`. */
export function TableCell({ column, value, row }: TableCellProps): ReactNode {
  if (column.role !== "state")
    return <Cell column={column} value={value} row={row} decimals={column.decimals} />;
  if (typeof value === "boolean") return <Badge tone={value ? "ok" : "danger"}>{value ? "Yes" : "No"}</Badge>;
  return <Cell column={{ ...column, type: "badge" }} value={displayName(value) ?? value} />;
}
