import { withLinesAsList } from "@/core/json/lines";

/** JSON and JSON Lines go as JSON. Anything else goes as text, in which the server finds CSV, markdown or a log. */
export function payloadJsonOf(text: string): string {
  const json = withLinesAsList(text.trim());
  return /^[[{]/.test(json) && isJson(json) ? json : JSON.stringify(text);
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** Text has no zero bytes, and nearly every other kind of file has some. */
export const isBinary = (bytes: Uint8Array): boolean => bytes.includes(0);
