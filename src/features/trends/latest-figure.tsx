import type { ReactNode } from "react";
import type { TrendLine } from "@/core/trends/trend";
import { NO_VALUE, tileText } from "@/features/blocks/values/wording";
import { DateTime } from "@/ui/time/date-time";
import { Figure } from "./figure";
import { dateOrTimeOf } from "./lines";

const LARGE = "text-xl font-semibold tracking-tight";

/** A line's present value or, if the metric has stopped coming, when it last came. */
export function LatestFigure({ line, isRolledUp }: { line: TrendLine; isRolledUp: boolean }): ReactNode {
  const last = line.points.at(-1);
  if (!line.stopped || !last) {
    return (
      <Figure
        spark={{ ...line, values: line.points.slice(-2).map(({ value }) => value) }}
        className={LARGE}
      />
    );
  }
  return (
    <p className="flex flex-wrap items-baseline gap-x-2">
      <span className={LARGE}>{NO_VALUE}</span>
      <span className="text-xs text-muted">
        {isRolledUp ? (
          "Not in the latest report"
        ) : (
          <>
            Last reported <DateTime at={dateOrTimeOf(last)} />: {tileText({ ...line, value: last.value })}
          </>
        )}
      </span>
    </p>
  );
}
