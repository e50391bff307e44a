import { isDeeperThan } from "@/core/json/depth";
import { parseRepairing } from "@/core/json/parse";
import type { Json } from "@/core/json/value";
import { LIMITS } from "@/core/limits";

const FENCE = /^```(?:json)?[ \r]*\n/i;
const OPENING = /^\s*(?:\{\s*["}]|\[\s*(?:[[\]{"]|-?[\d.]+\s*,)|```)/;

/** The JSON that a string holds, bare, in a code fence or one object a line; or else the value as it is. */
export function parseEmbeddedJson(value: Json): Json {
  if (typeof value !== "string" || !OPENING.test(value)) return value;
  const trimmed = value.trim();
  const text =
    FENCE.test(trimmed) && trimmed.endsWith("```") ? trimmed.replace(FENCE, "").slice(0, -3).trim() : trimmed;
  if (!/^[[{]/.test(text) || !/[\]}]$/.test(text.slice(-1))) return value;

  // Valid JSON never has a closing brace, a line break and an opening brace with no comma among them.
  const lines = text.split(/(?<=\})\r?\n(?=\{)/);
  try {
    const { value: parsed } = parseRepairing(lines.length > 1 ? `[${lines.join(",")}]` : text);
    return isDeeperThan(parsed, LIMITS.payloadDepth) ? value : parsed;
  } catch {
    return value;
  }
}

/** A list whose items all hold JSON, as that JSON. */
export function parseEmbeddedItems(list: Json[]): Json[] {
  const seen: Json[] = [];
  for (const item of list) {
    const value = parseEmbeddedJson(item);
    if (typeof value === "string") return list;
    seen.push(value);
  }
  return seen;
}
