import type { ReactNode } from "react";
import { trpc } from "@/features/api/trpc";
import { AddRowNumbers } from "@/features/my-numbers/add-number";
import { RowNotes } from "@/features/replies/notes";
import { Button } from "@/ui/button";
import { PendingState } from "@/ui/states";
import { Mentions } from "./mentions";
import { RowCharts } from "./row-charts";
import { RowEvents } from "./row-events";

const ENTRIES_A_PAGE = 200;

interface RowPastProps {
  seriesId: string;
  block: string;
  row: string;
}

/** A row through its series: its numbers as charts, each change, and where else its name comes up. */
export function RowPast({ seriesId, block, row }: RowPastProps): ReactNode {
  const history = trpc.rows.history.useInfiniteQuery(
    { id: seriesId, block, row, limit: ENTRIES_A_PAGE },
    { getNextPageParam: (page) => page.next_cursor, staleTime: 0 },
  );
  if (!history.data) return <PendingState query={history} rows={2} />;

  const { pages } = history.data;
  const entries = pages.flatMap((page) => page.entries);
  const columns = pages
    .flatMap((page) => page.columns)
    .filter(({ key }, at, all) => all.findIndex((column) => column.key === key) === at);
  return (
    <>
      <RowNotes
        {...{ seriesId, block, row }}
        reportId={entries.find(({ state }) => state !== "gone")?.report_id}
      />
      <AddRowNumbers
        number={{ series_id: seriesId, block, row }}
        columns={columns}
        cells={entries[0]?.cells}
      />
      <section aria-label="History" className="space-y-3">
        <h3 className="font-semibold">History</h3>
        <RowCharts columns={columns} entries={entries} />
        <RowEvents columns={columns} entries={entries} isWhole={!history.hasNextPage} />
        {history.hasNextPage && (
          <Button size="sm" disabled={history.isFetchingNextPage} onClick={() => history.fetchNextPage()}>
            Go further back
          </Button>
        )}
      </section>
      <Mentions seriesId={seriesId} row={row} />
    </>
  );
}

/** The past of the row at a position in a report, whose name only the series can give. */
export function PastOfRowAt({
  reportId,
  index,
  ...table
}: Omit<RowPastProps, "row"> & { reportId: string; index: number }): ReactNode {
  const name = trpc.rows.name.useQuery({ id: reportId, block: table.block, index }, { staleTime: 0 });
  return name.data ? <RowPast {...table} row={name.data.row} /> : <PendingState query={name} rows={2} />;
}
