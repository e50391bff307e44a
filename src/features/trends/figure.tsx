import clsx from "clsx";
import type { ReactNode } from "react";
import type { Spark } from "@/core/trends/sparks";
import { shortTileText } from "@/features/blocks/values/wording";
import { Delta } from "./delta";
import { Sparkline } from "./sparkline";

/** A metric's latest value, and how it moved from the one before. */
export function Figure({
  spark: { label, unit, good, text, values },
  className,
}: {
  spark: Pick<Spark, "label" | "unit" | "good" | "text" | "values">;
  className?: string;
}): ReactNode {
  const value = values.at(-1) ?? null;
  return (
    <span className={clsx("flex min-w-0 items-baseline gap-x-1.5", className)}>
      <span className="truncate tabular-nums">{shortTileText({ label, value, unit, text })}</span>
      <Delta before={values.at(-2)} after={value} unit={unit} good={good} />
    </span>
  );
}

/** The same for a row of a list. The line stands between the change and the value, so that they never read as one number. */
export function RowFigure({ spark: { label, unit, good, text, values } }: { spark: Spark }): ReactNode {
  const value = values.at(-1) ?? null;
  return (
    <span className="ml-auto flex shrink-0 items-center justify-end gap-1.5">
      <Delta before={values.at(-2)} after={value} unit={unit} good={good} />
      <Sparkline values={values} className="h-4 w-10 shrink-0" />
      <span className="min-w-12 text-right font-medium whitespace-nowrap tabular-nums">
        {shortTileText({ label, value, unit, text })}
      </span>
    </span>
  );
}
