import type { Json } from "@/core/json/value";

interface Part {
  payload: Json;
  starts_at?: (string | number)[];
  as_text?: boolean;
}

/** The payload that these parts of `get_report` were cut from, by the rule in docs/large-reports.md. */
export function joinParts(parts: Part[]): Json {
  const whole = parts.reduce<Json | undefined>(
    (read, part) => join(read, part.payload, part.starts_at ?? []),
    undefined,
  );
  return parts[0]?.as_text ? JSON.parse(whole as string) : (whole as Json);
}

function join(read: Json | undefined, part: Json, [step, ...rest]: (string | number)[]): Json {
  if (read === undefined) return part;
  if (typeof read === "string") return read + (part as string);
  if (Array.isArray(read)) {
    const [first = null, ...others] = part as Json[];
    return [...read.slice(0, step as number), join(read[step as number], first, rest), ...others];
  }
  const [before, after] = [read, part] as [Record<string, Json>, Record<string, Json>];
  const key = step as string;
  const continued = Object.hasOwn(before, key) ? before[key] : undefined;
  return { ...before, ...after, [key]: join(continued, after[key] ?? null, rest) };
}
