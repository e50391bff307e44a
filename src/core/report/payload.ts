import { isDeeperThan } from "@/core/json/depth";
import { sourceTextOf } from "@/core/json/envelope";
import { withLinesAsList } from "@/core/json/lines";
import { parseRepairing } from "@/core/json/parse";
import type { Json } from "@/core/json/value";
import { LIMITS } from "@/core/limits";
import { badRequest, Refusal } from "@/core/refusal";

/** An object or list being opened, as opposed to prose such as "[INFO] done" or "{name} is missing". */
const OPENS_LIKE_JSON =
  /^(?:\[\s*)*(?:\{\s*(?:["'}]|\w+\s*:|$)|\[\s*(?:["']|(?:-?[\d.]+|true|false|null|NaN)\s*(?:,|$)|$))/;

export function readPayload(sent: unknown, warnings: string[]): Json {
  if (sent === undefined || sent === null) {
    throw badRequest(
      'payload is required. Send the content as JSON, such as {"errors": 3} or {"markdown": "…"}.',
    );
  }
  const source = sourceTextOf(sent);
  const payload =
    source !== undefined
      ? parse(source, warnings)
      : typeof sent === "string"
        ? readText(sent, warnings)
        : (sent as Json);

  if (isDeeperThan(payload, LIMITS.payloadDepth)) {
    throw badRequest(`payload is nested more than ${LIMITS.payloadDepth} levels deep. Flatten it.`);
  }
  return payload;
}

function readText(sent: string, warnings: string[]): Json {
  const text = sent.trim();
  if (!text.startsWith("{") && !text.startsWith("[")) return sent;
  try {
    const payload = parse(withLinesAsList(text), warnings);
    warnings.push("payload was a string that held JSON, and was read as that JSON. Send the JSON itself.");
    return payload;
  } catch (error) {
    if (OPENS_LIKE_JSON.test(text.slice(0, 200))) throw error;
    return sent;
  }
}

/** Text that is nearly all brackets takes thirty times its size once parsed, so it is refused before that. */
function assertMayFit(text: string): void {
  if (text.length <= LIMITS.payloadBytes) return;
  const punctuation = /[[\]{},]/g;
  let count = 0;
  while (count <= LIMITS.payloadBytes && punctuation.test(text)) count++;
  if (count > LIMITS.payloadBytes) {
    throw new Refusal(
      "PAYLOAD_TOO_LARGE",
      "payload is larger than the limit of 5 MiB. Split it into several reports.",
    );
  }
}

function parse(text: string, warnings: string[]): Json {
  assertMayFit(text);
  try {
    const { value, repairs } = parseRepairing(text);
    warnings.push(...repairs);
    return value;
  } catch (error) {
    throw badRequest(
      `payload opens like JSON but does not parse: ${(error as SyntaxError).message}. ` +
        'Check that it was not cut short, and send prose as {"markdown": "…"}.',
    );
  }
}
