import type { Json } from "@/core/json/value";
import { randomToken } from "@/server/platform/random";
import type { Reply } from "./reply";

export interface RawJson {
  /** A value that takes the place of this JSON text in an answer. */
  rawJson(text: string): Json;
  /** Puts each text where its stand-in was written. */
  fill(reply: Reply): Reply;
}

/** Lets a stored payload into one reply unparsed. Parsed, it can take twenty times the memory, and hold the event loop. */
export function createRawJson(): RawJson {
  const texts: string[] = [];
  let mark: string | undefined;
  return {
    rawJson(text) {
      const name = `${(mark ??= randomToken())}:${texts.push(text) - 1}`;
      // It carries its text so that it weighs as much.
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
