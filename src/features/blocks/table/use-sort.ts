import { useQueryState } from "nuqs";
import type { BlockOf } from "@/core/view/blocks";

export interface Sorting {
  sort?: number;
  order?: "asc" | "desc";
  /** Steps a column through ascending, descending and the order sent. */
  cycle: (column: number) => void;
}

/** A table's sort, kept in the URL as a column's index, with a minus sign for descending. */
export function useSort(block: BlockOf<"table">): Sorting {
  const [written, setWritten] = useQueryState(`sort.${block.id}`);

  function cycle(column: number): void {
    const steps = [`${column}`, `-${column}`, null];
    void setWritten(steps[(steps.indexOf(written) + 1) % steps.length] ?? null);
  }

  const [, minus, digits] = /^(-?)(\d+)$/.exec(written ?? "") ?? [];
  const sort = Number(digits);
  return sort < block.columns.length ? { sort, order: minus ? "desc" : "asc", cycle } : { cycle };
}
