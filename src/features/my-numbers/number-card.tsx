import clsx from "clsx";
import Link from "next/link";
import type { ReactNode } from "react";
import type { MyNumber } from "@/core/my-numbers/schemas";
import { Delta } from "@/features/trends/delta";
import { fleetHref, trendsHref, typeName } from "@/features/trends/series-name";
import { Sparkline } from "@/features/trends/sparkline";
import { Badge } from "@/ui/badge";
import { passFocusOn } from "@/ui/focus";
import { Skeleton } from "@/ui/states";
import { RelativeTime } from "@/ui/time/relative-time";
import { NumberMenu } from "./number-menu";
import { CAVEATS, comparisonOf, isFaint, showsAge, SHOWS, valueText } from "./wording";

interface NumberCardProps {
  number: MyNumber;
  position: number;
  isLast: boolean;
  /** Its sum has not arrived. */
  isLoading: boolean;
}

export function NumberCard({ number, position, isLast, isLoading }: NumberCardProps): ReactNode {
  const { name, show, caveat, filed_at } = number;
  const text = valueText(number);
  return (
    <li
      ref={passFocusOn}
      aria-label={name}
      className="relative flex min-w-0 flex-col rounded-lg border bg-surface px-3.5 pt-2 pb-2.5 transition-colors hover:border-line-strong"
    >
      <div className="flex items-center justify-between gap-1">
        <Link
          href={hrefOf(number)}
          prefetch={false}
          title={name}
          className="truncate text-sm text-muted outline-none after:absolute after:inset-0 after:rounded-lg focus-visible:after:outline-2 focus-visible:after:outline-accent"
        >
          <bdi>{name}</bdi>
        </Link>
        <NumberMenu number={number} position={position} isLast={isLast} />
      </div>
      {isLoading ? (
        <Skeleton className="mt-1 h-13" />
      ) : (
        <>
          <p className="flex flex-wrap items-baseline gap-x-2">
            <span
              className={clsx(
                "font-semibold tracking-tight wrap-anywhere tabular-nums",
                text.length > 10 ? "text-lg/8" : "text-2xl",
                isFaint(number) && "text-faint",
              )}
            >
              {text}
            </span>
            {show !== "latest" && <span className="text-xs text-muted">{SHOWS[show].span}</span>}
            <Delta {...number} after={number.value} since={comparisonOf(number)} />
          </p>
          <Sparkline values={number.chart} className={clsx("mt-auto h-6 w-full", caveat && "grayscale")} />
        </>
      )}
      <p className="mt-1 flex h-5 items-center gap-1.5 text-xs text-faint">
        {caveat && <Badge tone="warning">{CAVEATS[caveat]}</Badge>}
        <span className="truncate">
          {showsAge(number) && filed_at && (
            <>
              <RelativeTime at={filed_at} /> ·{" "}
            </>
          )}
          {number.agent_name ?? typeName(number.report_type)}
        </span>
      </p>
    </li>
  );
}

function hrefOf({ series_id, agent_name, report_type, subject, metric, block, show }: MyNumber): string {
  if (series_id && agent_name) {
    const trends = trendsHref({ agent_name, report_type, subject });
    return block === null ? `${trends}&${new URLSearchParams({ trend: metric })}` : trends;
  }
  const compare = fleetHref(report_type, agent_name ?? undefined);
  return show === "latest" ? compare : `${compare}&${new URLSearchParams({ span: show, metric })}`;
}
