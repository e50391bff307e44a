import { keepPreviousData } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { useQueryStates } from "nuqs";
import { type ReactNode, useState } from "react";
import { countOf } from "@/core/values/format";
import { clip } from "@/core/values/text";
import type { BlockOf } from "@/core/view/blocks";
import { trpc } from "@/features/api/trpc";
import { Footnote } from "@/features/blocks/block-section";
import { Button } from "@/ui/button";
import { Dialog } from "@/ui/dialog";
import { LoadMore } from "@/ui/load-more";
import { Menu, MenuItem } from "@/ui/menu";
import { EmptyState, PendingState } from "@/ui/states";
import { SearchField } from "@/ui/text-field";
import { zoneFor } from "@/ui/time/reader-zone";
import { useDebounced } from "@/ui/use-debounced";
import { AllRowsTable } from "./all-rows-table";
import { PARAMS, URL_KEYS } from "./params";
import { RowPast } from "./row-past";

const FORMATS = { csv: "CSV", xlsx: "Excel" };

export interface AllRowsProps {
  seriesId: string;
  table: BlockOf<"table">;
}

export function AllRowsList({ seriesId, table }: AllRowsProps): ReactNode {
  const [{ text, sort, order, row }, setParams] = useQueryStates(PARAMS, { urlKeys: URL_KEYS });
  const search = useDebounced(text.trim(), 150) || undefined;
  const choice = {
    block: table.id,
    search,
    sort: sort ?? undefined,
    order: order ?? undefined,
    ...zoneFor(search),
  };
  const list = trpc.rows.list.useInfiniteQuery(
    { id: seriesId, ...choice },
    { getNextPageParam: (page) => page.next_cursor, placeholderData: keepPreviousData, staleTime: 0 },
  );
  // The rows of the previous sort stay until the next arrive, and so must its arrow.
  const [sorted, setSorted] = useState({ sort, order });
  if (!list.isPlaceholderData && (sorted.sort !== sort || sorted.order !== order)) setSorted({ sort, order });
  const [first] = list.data?.pages ?? [];
  const cursor = list.data?.pages.at(-1)?.next_cursor;

  function exportUrl(format: string): string {
    const given = Object.entries({ format, ...choice }).flatMap(([name, value]) =>
      value ? [[name, value]] : [],
    );
    return `/api/series/${seriesId}/rows/export?${new URLSearchParams(given)}`;
  }

  function cycleSort(by: string): void {
    const next = by !== sort ? "asc" : order === "asc" ? "desc" : null;
    void setParams({ sort: next && by, order: next });
  }

  const exportButton = (
    <Button variant="ghost" className="px-2!">
      <Download /> Export
    </Button>
  );
  return (
    <>
      <div className="mb-3 flex items-center gap-3">
        <SearchField
          label="Search all rows"
          maxLength={1000}
          className="w-56 min-w-0"
          value={text}
          onChange={({ target }) => setParams({ text: target.value })}
        />
        <span role="status" className="mr-auto text-sm whitespace-nowrap text-faint tabular-nums">
          {first && countOf(first.total, "row")}
        </span>
        <Menu trigger={exportButton}>
          {Object.entries(FORMATS).map(([format, label]) => (
            <MenuItem key={format} asChild>
              <a href={exportUrl(format)} download>
                {label}
              </a>
            </MenuItem>
          ))}
        </Menu>
      </div>

      {!list.data || list.error ? (
        <PendingState query={list} rows={6} rowClassName="h-9" />
      ) : first?.total === 0 ? (
        <EmptyState title={search ? "No row matches" : "This table has never had a row"}>
          {search && "Try fewer words."}
        </EmptyState>
      ) : (
        <>
          <AllRowsTable
            pages={list.data.pages}
            shown={table}
            sorting={{ ...sorted, onSort: cycleSort }}
            onOpen={(name) => setParams({ row: name }, { history: "push" })}
          />
          {cursor && <LoadMore key={cursor} onNear={list.fetchNextPage} className="mt-2" />}
        </>
      )}
      {first?.truncated && (
        <Footnote>This series has too many rows to list. These are the latest seen.</Footnote>
      )}

      {row && (
        <Dialog open wide isInUrl title={clip(row, 80)} onOpenChange={() => setParams({ row: null })}>
          <div className="space-y-6">
            <RowPast seriesId={seriesId} block={table.id} row={row} />
          </div>
        </Dialog>
      )}
    </>
  );
}
