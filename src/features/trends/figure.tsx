import clsx from "clsx";
import type { ReactNode } from "react";
import type { Spark } from "@/core/trends/sparks";
import { tileText } from "@/features/blocks/values/wording";
import { Delta } from "./delta";

/** A metric's latest value, and how it moved from the one before. */
export function Figure({
  spark: { label, unit, values },
  className,
}: {
  spark: Spark;
  className?: string;
}): ReactNode {
  const value = values.at(-1) ?? null;
  return (
    <span className={clsx("flex min-w-0 items-baseline gap-x-1.5", className)}>
      <span className="truncate tabular-nums">{tileText({ label, value, unit })}</span>
      <Delta before={values.at(-2)} after={value} unit={unit} />
    </span>
  );
}
