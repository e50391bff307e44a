import type { Json } from "./value";

/** Whether lists and objects nest more than `levels` deep. It looks no further down than that. */
export function isDeeperThan(value: Json, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (levels === 0) return true;
  return (Array.isArray(value) ? value : Object.values(value)).some((child) =>
    isDeeperThan(child, levels - 1),
  );
}
