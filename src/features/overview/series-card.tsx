import Link from "next/link";
import type { ReactNode } from "react";
import { Preview } from "@/features/preview/preview";
import { Figure } from "@/features/trends/figure";
import { type Series, typeName } from "@/features/trends/series-name";
import { Sparkline } from "@/features/trends/sparkline";
import { Card } from "@/ui/card";
import { RelativeTime } from "@/ui/time/relative-time";
import { Backdated, ChangeLine, type ChangeLines } from "./change-line";
import { ReadMark, Trouble } from "./marks";
import { SeriesMenu } from "./series-menu";

interface SeriesCardProps {
  series: Series;
  canManage: boolean;
  lines: ChangeLines;
}

/** The newest report of a series. The whole card opens it. */
export function SeriesCard({ series, canManage, lines }: SeriesCardProps): ReactNode {
  const { latest } = series;
  const { tiles = [], ...body } = latest.preview;
  const hasBody = Object.keys(body).length > 0;
  // The body already shows how long each list is.
  const numberCount = tiles.filter(({ value }) => typeof value === "number").length;
  const leaders = series.sparks.filter(({ leads }) => leads);
  const sparks =
    leaders.length > 0
      ? leaders
      : series.sparks
          .filter(({ kind }) => kind !== "length")
          .slice(0, Math.min(numberCount, hasBody ? 2 : 4));

  return (
    <Card
      role="article"
      aria-label={latest.title}
      className="relative break-inside-avoid p-4 pt-3 transition-colors hover:border-line-strong"
    >
      <div className="flex items-center gap-1.5 text-xs text-faint">
        <ReadMark series={series} />
        <span className="truncate">
          {[typeName(series.report_type), series.subject].filter(Boolean).join(" · ")}
        </span>
        <span aria-hidden>·</span>
        <RelativeTime at={latest.created_at} className="mr-auto shrink-0" />
        <Trouble series={series} />
        <span className="z-1 flex">
          <SeriesMenu series={series} canManage={canManage} />
        </span>
      </div>
      <h3 className="truncate font-medium">
        <Link
          href={`/reports/${latest.id}`}
          prefetch={false}
          className="outline-none after:absolute after:inset-0 after:rounded-lg focus-visible:after:outline-2 focus-visible:after:outline-accent"
        >
          <bdi>{latest.title}</bdi>
        </Link>
      </h3>
      <div className="mb-3 text-sm">
        {series.report_count > 1 && <ChangeLine line={lines?.get(latest.id)} className="line-clamp-2" />}
        <Backdated series={series} />
      </div>
      {sparks.length > 0 && (
        <dl className="grid grid-cols-2 gap-x-5 gap-y-2.5 not-last:mb-3">
          {sparks.map((spark) => (
            <div key={spark.label} className="min-w-0">
              <dt className="truncate text-xs text-faint">{spark.label}</dt>
              <dd>
                <Figure spark={spark} className="flex-wrap text-lg font-semibold" />
                {spark.values.length > 1 && <Sparkline values={spark.values} className="mt-0.5 h-6 w-full" />}
              </dd>
            </div>
          ))}
        </dl>
      )}
      {(hasBody || sparks.length === 0) && (
        <Preview
          preview={sparks.length > 0 ? body : latest.preview}
          compact={sparks.length > 0}
          className="pointer-events-none"
        />
      )}
    </Card>
  );
}
