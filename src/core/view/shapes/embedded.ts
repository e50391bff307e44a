import type { Json } from "@/core/json/value";

const FENCE = /^```(?:json)?\s*\n/i;

/** The JSON that a string holds, bare or in a code fence; or else the value as it is. */
export function seeThrough(value: Json): Json {
  if (typeof value !== "string" || !/^\s*[[{`]/.test(value)) return value;
  const text = value.trim();
  try {
    return JSON.parse(
      FENCE.test(text) && text.endsWith("```") ? text.replace(FENCE, "").slice(0, -3) : text,
    ) as Json;
  } catch {
    return value;
  }
}
