import { isDeeperThan } from "@/core/json/depth";
import { withLinesAsList } from "@/core/json/lines";
import { parseRepairing } from "@/core/json/parse";
import { isJsonObject, type Json } from "@/core/json/value";
import { LIMITS } from "@/core/limits";
import { keysOf } from "@/core/view/json-size";
import { meaningOf } from "./keys";

const FENCE = /^```(?:json)?[ \r]*\n/i;
const OPENING = /^\s*(?:\{\s*["}]|\[\s*(?:[[\]{"]|-?[\d.]+\s*,)|```)/;

/** A JSON string that itself holds JSON, however many times that was encoded. */
const ENCODED_AGAIN = /^\s*"(?:\\+")*(?:\{(?:\s|\\+n)*\\+"|\[(?:\s|\\+n)*(?:[[{]|\\+"|-?\d)|```)/;

/**
 * The JSON that a string holds: bare, in a code fence, one object a line, or encoded twice. Workflow tools hand
 * that on as `[{"output": "…"}]`, which gives the object inside. Any other value is returned as it is.
 */
export function parseEmbeddedJson(value: Json): Json {
  if (typeof value === "string")
    return ENCODED_AGAIN.test(value) ? parseEncodedAgain(value) : parseText(value);
  const [only] = Array.isArray(value) && value.length === 1 ? value : [];
  if (!isJsonObject(only)) return value;
  const key = keysOf(only).find((name) => typeof only[name] === "string" && meaningOf(name).structure);
  if (key === undefined || keysOf(only).length > 2) return value;
  const inner = parseEmbeddedJson(only[key] ?? null);
  return typeof inner === "string" ? value : { ...only, [key]: inner };
}

function parseEncodedAgain(text: string): Json {
  try {
    const inner = parseEmbeddedJson(JSON.parse(text) as string);
    return typeof inner === "string" ? text : inner;
  } catch {
    return text;
  }
}

function parseText(value: string): Json {
  if (!OPENING.test(value)) return value;
  const trimmed = value.trim();
  const text =
    FENCE.test(trimmed) && trimmed.endsWith("```") ? trimmed.replace(FENCE, "").slice(0, -3).trim() : trimmed;
  if (!/^[[{]/.test(text) || !/[\]}]$/.test(text.slice(-1))) return value;

  try {
    const { value: parsed } = parseRepairing(withLinesAsList(text));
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
