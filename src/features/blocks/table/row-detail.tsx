import type { ReactNode } from "react";
import { clip, isScalar, textOf } from "@/core/values/text";
import type { BlockOf, Row } from "@/core/view/blocks";
import { rankedColumns } from "@/core/view/column-roles";
import { holdsBlocks } from "@/core/view/nested-cells";
import { useBlockScope } from "@/features/blocks/scope";
import { gist } from "@/features/blocks/values/cell";
import { FieldList } from "@/features/blocks/values/field-list";
import { MarkupLimit, MOST_MARKUP } from "@/features/blocks/values/markup-limit";
import { Value } from "@/features/blocks/values/value";
import { CopyButton } from "@/ui/copy-button";
import { Dialog } from "@/ui/dialog";
import { RowBlocks } from "./row-blocks";
import { TableCell } from "./table-cell";

interface RowDetailProps {
  block: BlockOf<"table">;
  row: Row;
  /** The row's position as sent. */
  index: number;
  onClose: () => void;
}

/** A row's short values, then its texts and records as blocks, then its folded columns. */
export function RowDetail({ block, row, index, onClose }: RowDetailProps): ReactNode {
  const { columns, column_roles: roles } = block;
  const { annotations } = useBlockScope();
  const ranked = rankedColumns(roles);
  const large = ranked.filter((at) => holdsBlocks(row[at] ?? null));
  const short = ranked.filter((at) => !large.includes(at));
  const folded = short.filter((at) => roles[at] === "folded");

  const fieldsOf = (indexes: number[]): { label: string; content: ReactNode }[] =>
    indexes.flatMap((at) => {
      const [column, role, value = null] = [columns[at], roles[at], row[at]];
      if (!column || !role) return [];
      const isTyped = isScalar(value) && (column.type !== "text" || role === "state");
      const content = isTyped ? (
        <TableCell column={{ ...column, role }} value={value} row={row} />
      ) : (
        <Value value={value} />
      );
      return { label: column.label, content };
    });
  const asText = (): string =>
    columns.map(({ label }, at) => `${label}: ${textOf(row[at] ?? null)}`).join("\n");
  const name = gist(row[roles.indexOf("name")] ?? null);

  return (
    <Dialog open wide title={clip(name, 80) || `Row ${index + 1}`} onOpenChange={onClose}>
      <MarkupLimit value={Math.ceil(MOST_MARKUP / columns.length)}>
        <div className="space-y-6">
          {short.length > folded.length && (
            <FieldList fields={fieldsOf(short.filter((at) => roles[at] !== "folded"))} />
          )}
          {large.length > 0 && <RowBlocks block={block.id} index={index} columns={large} />}
          {folded.length > 0 && (
            <details>
              <summary className="mb-2 cursor-pointer text-sm text-muted">
                Links, ids and empty fields
              </summary>
              <FieldList fields={fieldsOf(folded)} />
            </details>
          )}
          {annotations?.rowPast?.(block, index)}
        </div>
      </MarkupLimit>
      <CopyButton text={asText} className="mt-4">
        Copy row
      </CopyButton>
    </Dialog>
  );
}
