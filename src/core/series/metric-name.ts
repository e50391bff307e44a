import { meaningOf } from "@/core/view/shapes/keys";

/**
 * The labels that someone may mean by a metric's name, in lower case and likeliest first. They may have written the
 * payload's key: `error_rate` for "Error rate", or `latency_ms` for "Latency".
 */
export function labelsMeantBy(name: string): string[] {
  const { label, measure } = meaningOf(name);
  return [name, label, measure?.label ?? label].map((each) => each.toLowerCase());
}
