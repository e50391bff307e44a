import clsx from "clsx";
import { parseAsBoolean, useQueryState } from "nuqs";
import { type ReactNode, type RefObject, useMemo, useState } from "react";
import { countOf } from "@/core/values/format";
import type { BlockOf, Row } from "@/core/view/blocks";
import { Footnote } from "@/features/blocks/block-section";
import { ListEnd } from "@/features/blocks/paging/list-end";
import type { ListWindow } from "@/features/blocks/paging/list-window";
import { useBlockScope } from "@/features/blocks/scope";
import { shareOf } from "@/features/blocks/values/wording";
import { preloadDialogs } from "@/ui/lazy-dialog";
import { ColumnHeader, HEADER_CELL } from "./column-header";
import { layOutColumns, layOutForPaper } from "./columns";
import { RowDetail } from "./row-detail";
import { TableRow } from "./table-row";
import { TotalsRow } from "./totals-row";
import type { Sorting } from "./use-sort";

interface DataTableProps {
  block: BlockOf<"table">;
  list: ListWindow<Row>;
  sorting: Sorting;
  scroller: RefObject<HTMLDivElement | null>;
}

export function DataTable({ block, list, sorting, scroller }: DataTableProps): ReactNode {
  const { annotations, printing } = useBlockScope();
  const [opened, setOpened] = useState<{ row: Row; index: number }>();
  const [showsAll, setShowsAll] = useQueryState(`all.${block.id}`, parseAsBoolean.withDefault(false));
  const bands = useMemo(
    () => (printing ? layOutForPaper(block) : [{ columns: layOutColumns(block, showsAll), zoom: 1 }]),
    [block, printing, showsAll],
  );
  const drawn = bands.flatMap(({ columns }) => columns);
  const drawnCount = new Set(drawn.map(({ index }) => index)).size;
  const foldsSome = drawnCount < block.columns.length;
  const name = block.title ?? "Table";

  return (
    <>
      <div
        ref={scroller}
        role="group"
        aria-label={name}
        tabIndex={0}
        onPointerEnter={preloadDialogs}
        onFocus={preloadDialogs}
        className="scroll-shades relative max-h-[max(75vh,20rem)] scroll-py-10 overflow-auto rounded-lg border [overflow-anchor:none] print:max-h-none print:overflow-visible print:rounded-none print:border-x-0"
      >
        {bands.map(({ columns, zoom }, band) => (
          <table
            key={band}
            aria-label={name}
            aria-rowcount={list.total + 1}
            aria-busy={list.outdated}
            style={{ "--fit": zoom } as object}
            className={clsx(
              "w-full border-separate border-spacing-0 text-sm print:text-xs print:[zoom:var(--fit)]",
              band > 0 && "mt-6 border-t",
              list.virtual && "table-fixed",
            )}
          >
            <thead>
              <tr aria-rowindex={1}>
                {columns.map((column) => (
                  <ColumnHeader
                    key={column.index}
                    fitsPhone={!showsAll}
                    column={column}
                    width={list.virtual ? column.width : undefined}
                    order={list.sorted.sort === column.index ? list.sorted.order : undefined}
                    onSort={() => sorting.cycle(column.index)}
                  />
                ))}
                <th scope="col" className={clsx(HEADER_CELL, "w-9 @max-lg:w-7 print:hidden")}>
                  <span className="sr-only">Detail</span>
                </th>
              </tr>
            </thead>
            <tbody>
              {list.before > 0 && <tr aria-hidden style={{ height: list.before }} />}
              {list.slots.map(({ position, entry }) => (
                <TableRow
                  // What was opened in a row follows it through a sort or a filter.
                  key={list.virtual ? position : entry?.index}
                  columns={columns}
                  block={block.id}
                  row={entry?.item}
                  index={entry?.index ?? position}
                  position={position}
                  oneLine={list.virtual}
                  isAlone={block.row_count === 1 && band === 0}
                  mark={entry && annotations?.row?.(block, entry.index)}
                  earlier={entry && annotations?.earlierCells?.(block, entry.index)}
                  onOpen={setOpened}
                />
              ))}
              {list.after > 0 && <tr aria-hidden style={{ height: list.after }} />}
            </tbody>
            <TotalsRow
              columns={columns}
              totals={list.totals ?? []}
              isFiltered={list.total < block.row_count}
              markOf={(column) => annotations?.total?.(block, column)}
            />
          </table>
        ))}
        {list.total === 0 && (
          <p className="sticky left-0 py-8 text-center text-sm text-muted">
            {block.row_count === 0 ? "This table has no rows." : "No row matches the filter."}
          </p>
        )}
      </div>
      <ListEnd list={list} noun="row" />
      {(showsAll || foldsSome || drawn.some(({ isOnPhone }) => !isOnPhone)) && (
        <div className={clsx(!showsAll && !foldsSome && "@lg:hidden")}>
          <Footnote>
            {foldsSome &&
              (showsAll || printing) &&
              `These are ${shareOf(drawnCount, block.columns.length, "column")}. `}
            {foldsSome && showsAll && "Open a row for the rest. "}
            <button
              type="button"
              onClick={() => setShowsAll(!showsAll)}
              className="rounded-xs py-1 text-muted underline-offset-2 hover:text-ink hover:underline print:hidden"
            >
              {showsAll ? "Show the main columns" : `Show all ${countOf(block.columns.length, "column")}`}
            </button>
          </Footnote>
        </div>
      )}
      {opened && <RowDetail block={block} {...opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}
