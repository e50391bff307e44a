import type { Column, Tile } from "@/core/view/blocks";
import { meaningOf } from "./keys";

/**
 * Takes the unit off each label whose value shows it: "Deal size" beside "$45,500". Where that would leave
 * two labels alike, the unit stays to tell them apart.
 */
export function dropRepeatedUnits(figures: (Tile | Column)[]): void {
  let shortened: (Tile | Column)[] | undefined;
  for (const figure of figures) {
    if (figure.unit === null) continue;
    const { measure, snake } = meaningOf(figure.label);
    if (!measure || (measure.unit !== figure.unit && !snake.endsWith(`_${figure.unit.toLowerCase()}`)))
      continue;
    figure.label = measure.label;
    (shortened ??= []).push(figure);
  }
  if (!shortened) return;

  const uses = new Map<string, number>();
  for (const { label } of figures) uses.set(label, (uses.get(label) ?? 0) + 1);
  for (const figure of shortened) if (uses.get(figure.label) !== 1) figure.label += ` (${figure.unit})`;
}
