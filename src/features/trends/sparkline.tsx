import clsx from "clsx";
import type { ReactNode } from "react";

const [WIDTH, HEIGHT] = [100, 20];

/** A metric's recent shape. Plain SVG, because an overview draws a hundred of them. */
export function Sparkline({
  values,
  className,
}: {
  values: (number | null)[];
  className: string;
}): ReactNode {
  const given = values.filter((value) => value !== null);
  // A flat line would say nothing.
  if (new Set(given).size < 2) return <span className={clsx("block", className)} />;

  const [low, high] = [Math.min(...given), Math.max(...given)];
  const place = (value: number, index: number): string => {
    const height = (value - low) / (high - low);
    return `${((index * WIDTH) / (values.length - 1)).toFixed(1)} ${((1 - height) * HEIGHT).toFixed(1)}`;
  };
  // "h0" draws a dot, so that a value between two gaps still shows.
  const steps = values.map((value, index) => {
    if (value === null) return "";
    return values[index - 1] == null ? `M${place(value, index)}h0` : `L${place(value, index)}`;
  });

  return (
    <svg
      aria-hidden
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      preserveAspectRatio="none"
      className={clsx("block overflow-visible fill-none stroke-accent p-0.5", className)}
      strokeLinecap="round"
      strokeLinejoin="round"
    >
      <path d={steps.join("")} strokeWidth={1.25} opacity={0.6} vectorEffect="non-scaling-stroke" />
      <path
        d={`M${place(given.at(-1) ?? 0, values.length - 1)}h0`}
        strokeWidth={4}
        vectorEffect="non-scaling-stroke"
      />
    </svg>
  );
}
