import Link from "next/link";
import { type ReactNode, useState } from "react";
import type { RowEntry } from "@/core/rows/schemas";
import { countOf } from "@/core/values/format";
import type { Column } from "@/core/view/blocks";
import { Footnote } from "@/features/blocks/block-section";
import { Cell } from "@/features/blocks/values/cell";
import { WasCell } from "@/features/blocks/values/cell-change";
import { shownAt } from "@/features/trends/trend-chart";
import { DateTime } from "@/ui/time/date-time";
import { isForDay } from "./entry-time";

const EVENTS_AT_FIRST = 6;

interface RowEventsProps {
  columns: Column[];
  /** Newest first. */
  entries: RowEntry[];
  /** Whether the entries reach back to the row's first report. */
  isWhole: boolean;
}

/** When a row came, each change, and when it went. Reports that left it as it was are only counted. */
export function RowEvents({ columns, entries, isWhole }: RowEventsProps): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  if (entries.length === 0)
    return <p className="text-sm text-muted">This row is only in a report that was corrected later.</p>;

  const events = entries.filter(({ state }) => state !== "same");
  const first = isWhole ? events.at(-1) : undefined;
  const later = events.filter((entry) => entry !== first);
  const shown = showsAll ? later : later.slice(0, EVENTS_AT_FIRST);
  const line = (entry: RowEntry): ReactNode => (
    <li key={entry.report_id}>
      <Link
        href={`/reports/${entry.report_id}`}
        prefetch={false}
        className="flex gap-4 px-1 py-1.5 hover:bg-subtle"
      >
        <DateTime
          at={shownAt(entry.at, isForDay(entry))}
          className="w-24 shrink-0 text-muted tabular-nums sm:w-28"
        />
        <span className="flex min-w-0 flex-wrap gap-x-5 gap-y-1">
          {entry.state === "changed" ? (
            <ChangedCells columns={columns} entry={entry} />
          ) : entry.state === "gone" ? (
            "Gone"
          ) : entry === first ? (
            "First seen"
          ) : (
            "Back"
          )}
        </span>
      </Link>
    </li>
  );

  return (
    <div>
      <ol aria-label="Changes to this row" className="divide-y border-y text-sm empty:hidden">
        {shown.map(line)}
        {shown.length < later.length && (
          <li>
            <button type="button" className="link px-1 py-1.5" onClick={() => setShowsAll(true)}>
              Show {countOf(later.length - shown.length, "earlier change")}
            </button>
          </li>
        )}
        {first && line(first)}
      </ol>
      <Footnote>
        In {!isWhole && "at least "}
        {countOf(entries.filter(({ state }) => state !== "gone").length, "report")}.
      </Footnote>
    </div>
  );
}

function ChangedCells({
  columns,
  entry: { cells, before = {} },
}: {
  columns: Column[];
  entry: RowEntry;
}): ReactNode {
  const row = columns.map(({ key }) => cells[key] ?? null);
  return columns
    .filter(({ key }) => Object.hasOwn(before, key))
    .map((column) => (
      <span key={column.key} className="line-clamp-3 min-w-0 wrap-anywhere tabular-nums">
        <span className="mr-2 text-muted">{column.label}</span>
        <WasCell column={column} value={before[column.key] ?? null} row={row} />
        <Cell column={column} value={cells[column.key] ?? null} row={row} linked={false} />
      </span>
    ));
}
