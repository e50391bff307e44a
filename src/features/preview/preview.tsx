"use client";

import clsx from "clsx";
import type { ReactNode } from "react";
import { cellText, quantityIn } from "@/core/values/cell";
import { countOf } from "@/core/values/format";
import type { Preview as PreviewContent } from "@/core/view/preview-schema";
import { abbreviate } from "@/features/blocks/values/abbreviate";
import { Cell } from "@/features/blocks/values/cell";
import { shortTileText, timeOf } from "@/features/blocks/values/wording";
import { DateTime } from "@/ui/time/date-time";
import { formatDay } from "@/ui/time/format";

interface PreviewProps {
  preview: PreviewContent;
  /** Fewer lines and smaller figures, for a row of a list. */
  compact?: boolean;
  className?: string;
}

type Part<Name extends keyof PreviewContent> = NonNullable<PreviewContent[Name]> & { lines: number };

/** The first of a report's content. It holds nothing that can be clicked, so it may sit inside a link. */
export function Preview({
  preview: { tiles, table, timeline, text },
  compact,
  className,
}: PreviewProps): ReactNode {
  const lines = compact ? 2 : 4;
  return (
    <div className={clsx("@container min-w-0 text-sm", compact ? "space-y-1.5" : "space-y-3", className)}>
      {tiles && tiles.length > 0 && (
        <dl className="flex flex-wrap gap-x-6 gap-y-1.5">
          {tiles.slice(0, compact ? 3 : undefined).map((tile, index) => (
            <div key={index} className="min-w-0">
              <dt className="truncate text-xs text-faint">{tile.label}</dt>
              <dd className={clsx("truncate font-semibold tabular-nums", !compact && "text-lg")}>
                {shortTileText(tile)}
              </dd>
            </div>
          ))}
        </dl>
      )}
      {text && (
        <p
          className={clsx(
            "wrap-anywhere whitespace-pre-line text-muted",
            compact ? "line-clamp-2" : "line-clamp-4",
          )}
        >
          {text}
        </p>
      )}
      {table && <TopRows {...table} lines={lines} />}
      {timeline && <LatestEvents {...timeline} lines={lines} />}
    </div>
  );
}

/** Columns give way from the right as the space narrows. */
const COLUMN_ROOM = ["", "", "hidden @2xs:table-cell", "hidden @md:table-cell"];
/** In characters: what a column of numbers has room for, and the most that it widens for. */
const USUAL_FIGURE = 7;
const LONGEST_FIGURE = 12;

function TopRows({ columns, rows, row_count, lines }: Part<"table">): ReactNode {
  if (row_count === 0) return <p className="text-faint">No rows</p>;
  const shown = rows.slice(0, lines);
  const style = (index: number): string =>
    clsx(
      "truncate pr-3 last:pr-0",
      COLUMN_ROOM[index] ?? "hidden @xl:table-cell",
      columns[index]?.type === "number" ? "text-right tabular-nums" : "text-left [.text-right+&]:pl-2",
    );

  const figures = columns.map((column, index) =>
    column.type === "number"
      ? shown.map(({ [index]: cell = null }) =>
          quantityIn(column, cell) ? abbreviate(cellText(column, cell), LONGEST_FIGURE) : undefined,
        )
      : [],
  );
  // Words give way to figures, which must not be cut.
  const lengthOf = (index: number): number =>
    Math.max(0, ...(figures[index] ?? []).map((text = "") => text.length));

  return (
    <div>
      <table className="w-full max-w-2xl table-fixed text-muted">
        <thead className="text-xs/5 text-faint">
          <tr>
            {columns.map((column, index) => (
              <th
                key={index}
                style={
                  lengthOf(index) > USUAL_FIGURE
                    ? { width: `${Math.min(lengthOf(index), 16) * 0.5 + 1.25}rem` }
                    : undefined
                }
                className={clsx(
                  style(index),
                  "font-normal",
                  column.type === "number" && index > 0 && "w-20 @md:w-24",
                )}
              >
                {column.label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map((row, position) => (
            <tr key={position} className="h-5.5">
              {columns.map((column, index) => (
                <td key={index} className={style(index)}>
                  {figures[index]?.[position] ?? (
                    <Cell column={column} value={row[index] ?? null} linked={false} />
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <Remainder count={row_count - shown.length} noun="row" />
    </div>
  );
}

function LatestEvents({ events, event_count, lines }: Part<"timeline">): ReactNode {
  if (event_count === 0) return <p className="text-faint">No events</p>;
  const shown = events.slice(0, lines);
  return (
    <div>
      <ol className="leading-5.5">
        {shown.map((event, index) => (
          <li key={index} className="flex gap-2">
            {event.ts && (
              <DateTime
                at={timeOf(event) ?? event.ts}
                format={formatDay}
                className="w-12 shrink-0 text-faint tabular-nums"
              />
            )}
            <span className="truncate text-muted">{event.label}</span>
          </li>
        ))}
      </ol>
      <Remainder count={event_count - shown.length} noun="event" />
    </div>
  );
}

function Remainder({ count, noun }: { count: number; noun: string }): ReactNode {
  return count > 0 && <p className="text-xs/5 text-faint">and {countOf(count, `more ${noun}`)}</p>;
}
