import type { Json } from "@/core/json/value";
import { randomToken } from "@/server/platform/random";
import type { Reply } from "./reply";

export interface RawJson {
  /** A placeholder for this JSON text, to put in an answer. */
  rawJson(text: string): Json;
  /** Replaces each placeholder in the reply with its text. */
  fill(reply: Reply): Reply;
}

/** Lets a stored payload into one reply unparsed. Parsed, it can take twenty times the memory, and block the event loop. */
export function createRawJson(): RawJson {
  const texts: string[] = [];
  let mark: string | undefined;
  return {
    rawJson(text) {
      const name = `${(mark ??= randomToken())}:${texts.push(text) - 1}`;
      // The text is attached so that `jsonSize` counts it against a batch's limit.
      return { text, toJSON: () => name } as unknown as Json;
    },
    fill(reply) {
      if (!mark) return reply;
      const placeholders = new RegExp(`"${mark}:(\\d+)"`, "g");
      return {
        ...reply,
        body: String(reply.body).replace(placeholders, (_, index: string) => texts[+index] ?? ""),
      };
    },
  };
}
