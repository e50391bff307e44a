import Link from "next/link";
import type { ReactNode } from "react";
import { trpc } from "@/features/api/trpc";
import { Highlight } from "@/features/feed/highlight";
import { RelativeTime } from "@/ui/time/relative-time";

/** A row's name in other agents' reports. Where there is none, it shows nothing. */
export function Mentions({ seriesId, row }: { seriesId: string; row: string }): ReactNode {
  const { data } = trpc.rows.mentions.useQuery({ id: seriesId, row }, { staleTime: 0 });
  if (!data?.reports.length) return null;

  const search = new URLSearchParams({ search: data.search });
  return (
    <section aria-label="In other agents' reports">
      <div className="mb-2 flex items-baseline justify-between gap-4">
        <h3 className="font-semibold">In other agents’ reports</h3>
        <Link href={`/reports?${search}`} prefetch={false} className="link shrink-0 text-sm">
          Search all
        </Link>
      </div>
      <ul className="divide-y border-y text-sm">
        {data.reports.map(({ id, title, agent_name, created_at, passage }) => (
          <li key={id}>
            <Link
              href={`/reports/${id}?${search}`}
              prefetch={false}
              className="block px-1 py-2 hover:bg-subtle"
            >
              <span className="flex items-baseline gap-2">
                <span className="truncate font-medium">{title}</span>
                <span className="mr-auto truncate text-faint">{agent_name}</span>
                <RelativeTime at={created_at} className="shrink-0 text-xs text-faint" />
              </span>
              {passage && (
                <span className="line-clamp-2 wrap-anywhere text-muted">
                  <Highlight {...passage} />
                </span>
              )}
            </Link>
          </li>
        ))}
      </ul>
    </section>
  );
}
