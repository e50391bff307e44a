import clsx from "clsx";
import type { ReactNode } from "react";
import type { Json } from "@/core/json/value";
import { quantityIn } from "@/core/values/cell";
import { convert } from "@/core/values/convert";
import type { Column, Row } from "@/core/view/blocks";
import { Delta } from "@/features/trends/delta";
import { Cell } from "./cell";

interface CellChangeProps {
  column: Column;
  before: Json;
  after: Json;
  row: Row;
}

/** A number and what it was, in one unit. Null unless both are numbers that can be subtracted. */
export function moveOf({
  column,
  before,
  after,
  row,
}: CellChangeProps): { before: number; after: number; unit: string | null } | null {
  const [was, is] = [quantityIn(column, before, row), quantityIn(column, after, row)];
  const earlier = was && is && convert(was.value, was.unit, is.unit);
  return is && earlier !== null ? { before: earlier, after: is.value, unit: is.unit } : null;
}

/** Stands ahead of a changed cell's value: how far a number moved, or what anything else was. */
export function CellChange({ oneLine, ...props }: CellChangeProps & { oneLine: boolean }): ReactNode {
  const move = moveOf(props);
  if (!move) return <WasCell column={props.column} value={props.before} row={props.row} />;
  return (
    // On a phone it goes above the number, which it would otherwise push out of sight.
    <span className={clsx("mr-2.5", !oneLine && "@max-lg:mr-0 @max-lg:block")}>
      <Delta {...move} good={props.column.good} />
    </span>
  );
}

/** An arrow leads from it to the present value. A line through it would hide a minus sign. */
export function WasCell({ column, value, row }: { column: Column; value: Json; row: Row }): ReactNode {
  const plain = column.type === "badge" ? { ...column, type: "text" as const } : column;
  return (
    <>
      <span className="whitespace-nowrap text-faint">
        <span className="inline-block max-w-32 truncate align-bottom">
          <Cell column={plain} value={value} row={row} linked={false} />
        </span>
        {" →"}
      </span>{" "}
    </>
  );
}
