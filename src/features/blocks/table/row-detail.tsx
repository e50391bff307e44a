import type { ReactNode } from "react";
import { clip, isScalar, textOf } from "@/core/values/text";
import type { Column, Row } from "@/core/view/blocks";
import { Cell } from "@/features/blocks/values/cell";
import { FieldList } from "@/features/blocks/values/field-list";
import { Value } from "@/features/blocks/values/value";
import { CopyButton } from "@/ui/copy-button";
import { Dialog } from "@/ui/dialog";

interface RowDetailProps {
  columns: Column[];
  row: Row;
  onClose: () => void;
}

export function RowDetail({ columns, row, onClose }: RowDetailProps): ReactNode {
  const cells = columns.map((column, index) => ({ column, value: row[index] ?? null }));
  const name = cells.find(({ column, value }) => column.type === "text" && value && isScalar(value));
  const fields = cells.map(({ column, value }) => ({
    label: column.label,
    content:
      column.type !== "text" && isScalar(value) ? (
        <Cell column={column} value={value} />
      ) : (
        <Value value={value} />
      ),
  }));
  const asText = (): string =>
    cells.map(({ column, value }) => `${column.label}: ${textOf(value)}`).join("\n");

  return (
    <Dialog open wide title={name ? clip(textOf(name.value), 80) : "Row"} onOpenChange={onClose}>
      <FieldList fields={fields} />
      <CopyButton text={asText} className="mt-4">
        Copy row
      </CopyButton>
    </Dialog>
  );
}
