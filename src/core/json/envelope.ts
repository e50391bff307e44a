import { createScanner } from "jsonc-parser";
import { badRequest, Refusal } from "@/core/refusal";
import { isJsonObject } from "./value";

// A large or untidy payload passes through a transport unparsed, as `{ [SOURCE_KEY]: "its JSON text" }`. So only
// `prepare` parses it: off the event loop, and with repairs told to the sender. The envelope is the rest of the request.

const SOURCE_KEY = "\u0000source";
const MAX_ENVELOPE_TOKENS = 200_000;
const MAX_ENVELOPE_DEPTH = 16;

/** Whether a sender may have written `SOURCE_KEY` itself. Such a payload must be wrapped too, so that it stays data. */
export const mayContainSourceKey = (text: string): boolean => text.includes("\\u0000");

/** The JSON text of a wrapped payload, or undefined for any other. */
export function sourceTextOf(payload: unknown): string | undefined {
  const text = isJsonObject(payload) ? payload[SOURCE_KEY] : undefined;
  return typeof text === "string" ? text : undefined;
}

/** The same request, with the object or list under each outermost `payload` key wrapped as text. */
export function wrapPayloads(text: string): string {
  const scanner = createScanner(text, true);
  const next = (): string => {
    scanner.scan();
    return text[scanner.getTokenOffset()] ?? "";
  };
  const nesting = (token: string): number =>
    token === "{" || token === "[" ? 1 : token === "}" || token === "]" ? -1 : 0;

  let wrapped = "";
  let copied = 0;
  let depth = 0;
  let tokens = 0;
  let atPayload = false;

  for (let token = next(); token !== ""; token = next()) {
    if (atPayload && token === ":") continue;
    if (atPayload && nesting(token) === 1) {
      const start = scanner.getTokenOffset();
      for (let open = 1; open > 0 && token !== ""; open += nesting(token)) token = next();
      wrapped +=
        text.slice(copied, start) +
        JSON.stringify({ [SOURCE_KEY]: text.slice(start, scanner.getPosition()) });
      copied = scanner.getPosition();
    } else {
      depth += nesting(token);
    }
    atPayload = token === '"' && scanner.getTokenValue() === "payload";

    if (depth > MAX_ENVELOPE_DEPTH)
      throw badRequest("The request is nested too deeply. Put your data in payload.");
    if (++tokens > MAX_ENVELOPE_TOKENS) {
      throw new Refusal("PAYLOAD_TOO_LARGE", "The request has too many arguments. Put your data in payload.");
    }
  }
  return wrapped + text.slice(copied);
}
