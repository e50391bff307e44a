import clsx from "clsx";
import Link from "next/link";
import { type ReactNode, useEffect } from "react";
import { trpc } from "@/features/api/trpc";
import type { Series } from "@/features/trends/series-name";
import { Period } from "@/ui/time/period";

/** What changed in each report, by its id. Undefined while they load. */
export type ChangeLines = Map<string, string> | undefined;

/** Comparing reads payloads, so the cards are drawn first and ask for this afterwards. */
export function useChangeLines(shown: Series[]): ChangeLines {
  const ids = shown.filter(({ report_count }) => report_count > 1).map(({ latest }) => latest.id);
  const { data, refetch } = trpc.changes.lines.useQuery(
    { ids },
    { enabled: ids.length > 0, placeholderData: (before) => before },
  );
  // A report for an earlier period may be the one that the latest is now compared with.
  const backdated = shown.flatMap((series) => series.backdated?.id ?? []).join();
  useEffect(() => {
    if (backdated) void refetch({ cancelRefetch: false });
  }, [backdated, refetch]);
  return data && new Map(data.lines.map(({ id, summary }) => [id, summary]));
}

export function ChangeLine({ line, className }: { line: string | undefined; className?: string }): ReactNode {
  return (
    <p title={line} className={clsx("min-h-5 wrap-anywhere text-muted", className)}>
      {line}
    </p>
  );
}

/** A new report for an earlier period. The card goes on showing the latest, so this is the way to it. */
export function Backdated({
  series: { backdated },
  className,
}: {
  series: Series;
  className?: string;
}): ReactNode {
  return (
    backdated && (
      <Link
        href={`/reports/${backdated.id}`}
        prefetch={false}
        title={backdated.title}
        className={clsx(
          "relative z-1 block w-fit max-w-full truncate rounded-xs text-accent hover:underline",
          className,
        )}
      >
        {backdated.is_correction ? "Corrected: " : "Filed late: "}
        {(backdated.period_start ?? backdated.period_end) ? (
          <Period start={backdated.period_start} end={backdated.period_end} />
        ) : (
          backdated.title
        )}
      </Link>
    )
  );
}
