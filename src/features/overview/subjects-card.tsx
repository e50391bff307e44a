import Link from "next/link";
import type { ReactNode } from "react";
import { formatNumber } from "@/core/values/format";
import type { Outputs } from "@/features/api/trpc";
import { countOf } from "@/features/blocks/values/wording";
import { RowFigure } from "@/features/trends/figure";
import { fleetHref, typeName } from "@/features/trends/series-name";
import { Card } from "@/ui/card";
import { NewDot, Trouble } from "./marks";

export type AgentGroup = Outputs["series"]["overview"]["agents"][number];

/** One type that an agent files for several subjects: the troubled ones first, each with the type's first metric. */
export function SubjectsCard({
  card,
  agent,
}: {
  card: AgentGroup["cards"][number];
  agent: string;
}): ReactNode {
  const { report_type, series: shown, series_count, troubled_count } = card;
  const metric = shown.find(({ sparks }) => sparks.length > 0)?.sparks[0]?.label;
  const href = fleetHref(report_type, agent) + (shown[0]?.archived ? "&archived=true" : "");

  return (
    <Card role="article" aria-label={typeName(report_type)} className="break-inside-avoid p-4 pt-3 pb-2.5">
      <p className="truncate text-xs/6 text-faint">
        {countOf(series_count, "subject")}
        {troubled_count > 0 && (
          <span className="text-warning"> · {formatNumber(troubled_count)} troubled</span>
        )}
      </p>
      <div className="mb-1.5 flex items-baseline justify-between gap-3">
        <h3 className="truncate font-medium">{typeName(report_type)}</h3>
        <span className="max-w-1/2 truncate text-xs text-faint">{metric}</span>
      </div>
      <ul className="-mx-2 text-sm">
        {shown.map((series) => {
          const spark = series.sparks.find(({ label }) => label === metric);
          return (
            <li key={series.id}>
              <Link
                href={`/reports/${series.latest.id}`}
                prefetch={false}
                title={series.latest.title}
                className="flex h-7 items-center gap-1.5 rounded-md px-2 hover:bg-subtle"
              >
                <NewDot series={series} />
                <bdi className="min-w-12 truncate">{series.subject ?? "No subject"}</bdi>
                <Trouble series={series} />
                {spark ? (
                  <RowFigure spark={spark} />
                ) : (
                  <span className="flex-1 truncate text-right text-faint">{series.latest.title}</span>
                )}
              </Link>
            </li>
          );
        })}
      </ul>
      <Link
        href={href}
        prefetch={false}
        className="inline-block rounded-xs text-xs/6 text-muted hover:text-ink"
      >
        {series_count > shown.length ? `All ${formatNumber(series_count)}` : "Side by side"}{" "}
        <span aria-hidden>→</span>
      </Link>
    </Card>
  );
}
