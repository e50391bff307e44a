import clsx from "clsx";
import Link from "next/link";
import type { ReactNode } from "react";
import { countOf, formatNumber } from "@/core/values/format";
import type { Outputs } from "@/features/api/trpc";
import { RowFigure } from "@/features/trends/figure";
import { fleetHref, type Series, typeName } from "@/features/trends/series-name";
import { Card } from "@/ui/card";
import { RelativeTime } from "@/ui/time/relative-time";
import { Backdated, ChangeLine, type ChangeLines } from "./change-line";
import { MoreNew, ReadMark, Trouble } from "./marks";

export type AgentGroup = Outputs["series"]["overview"]["agents"][number];

interface SubjectsCardProps {
  card: AgentGroup["cards"][number];
  agent: string;
  lines: ChangeLines;
}

/** One type that an agent files for several subjects. Pieces of work show their titles; others, the type's first metric. */
export function SubjectsCard({ card, agent, lines }: SubjectsCardProps): ReactNode {
  const { report_type, series: shown, series_count, troubled_count, new_count, is_work } = card;
  const metric = is_work ? undefined : shown.find(({ sparks }) => sparks.length > 0)?.sparks[0]?.label;
  const filters = { agent_name: agent, report_type };
  const href = is_work
    ? `/reports?${new URLSearchParams(filters)}`
    : fleetHref(report_type, agent) + (shown[0]?.archived ? "&archived=true" : "");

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
        {shown.map((series) => (
          <li key={series.id}>
            <Link
              href={`/reports/${series.latest.id}`}
              prefetch={false}
              title={series.latest.title}
              className="block rounded-md px-2 hover:bg-subtle"
            >
              <div className="flex h-7 items-center gap-1.5">
                <ReadMark series={series} />
                {is_work ? <PieceOfWork series={series} /> : <Subject series={series} metric={metric} />}
              </div>
              {needsLine(series, metric) && (
                <ChangeLine
                  line={lines?.get(series.latest.id)}
                  className={clsx("-mt-1 truncate text-xs/5", series.is_new && "pl-3")}
                />
              )}
            </Link>
            <Backdated series={series} className="ml-5 text-xs/6" />
          </li>
        ))}
      </ul>
      <div className="flex justify-between gap-3">
        <Link href={href} prefetch={false} className="rounded-xs text-xs/6 text-muted hover:text-ink">
          {is_work || series_count > shown.length ? `All ${formatNumber(series_count)}` : "Side by side"}{" "}
          <span aria-hidden>→</span>
        </Link>
        <MoreNew count={new_count - shown.filter(({ is_new }) => is_new).length} filters={filters} />
      </div>
    </Card>
  );
}

/** A row's figure says how one number moved. A line is added where there is no figure, or news that it leaves out. */
function needsLine(
  { report_count, backdated, is_new, sparks, latest }: Series,
  metric: string | undefined,
): boolean {
  if (report_count < 2 || backdated) return false;
  const { tiles = [], ...body } = latest.preview;
  const hasMore =
    Object.keys(body).length > 0 ||
    tiles.some(({ value }) => typeof value !== "number") ||
    sparks.some(({ label, values }) => label !== metric && values.at(-1) !== values.at(-2));
  return !sparks.some(({ label }) => label === metric) || (is_new && hasMore);
}

function PieceOfWork({ series }: { series: Series }): ReactNode {
  const { subject, latest } = series;
  return (
    <>
      <bdi className="min-w-12 truncate">{latest.title}</bdi>
      {subject && !latest.title.includes(subject) && (
        // Cut at its start, because such names differ at their end: "acme/web#474".
        <span dir="rtl" className="max-w-1/4 shrink-0 truncate text-faint">
          <bdi>{subject}</bdi>
        </span>
      )}
      <Trouble series={series} />
      <RelativeTime
        at={latest.created_at}
        className="ml-auto shrink-0 pl-1 text-xs text-faint tabular-nums"
      />
    </>
  );
}

function Subject({ series, metric }: { series: Series; metric: string | undefined }): ReactNode {
  const spark = series.sparks.find(({ label }) => label === metric);
  return (
    <>
      <bdi className="min-w-12 truncate">{series.subject ?? "No subject"}</bdi>
      <Trouble series={series} />
      {spark ? (
        <RowFigure spark={spark} />
      ) : (
        <span className="flex-1 truncate text-right text-faint">{series.latest.title}</span>
      )}
    </>
  );
}
