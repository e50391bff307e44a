import type { Json } from "@/core/json/value";
import { jsonSize } from "@/core/view/json-size";
import { randomToken } from "@/server/platform/random";
import type { Reply } from "./reply";

const LARGE_ANSWER = 64 * 1024;

export interface RawJson {
  /** A placeholder for this JSON text, to put in an answer. */
  rawJson(text: string): Json;
  /** A placeholder for a large answer, which is written out now. A batch's answers all at once would block the event loop. */
  writeAhead(answer: unknown): unknown;
  /** Replaces each placeholder in the reply with its text. */
  fill(reply: Reply): Reply;
}

/** Lets a stored payload into one reply unparsed. Parsed, it can take twenty times the memory, and block the event loop. */
export function createRawJson(): RawJson {
  /** For each placeholder, its text in pieces. */
  const texts: Buffer[][] = [];
  let mark: string | undefined;

  function placeholderFor(pieces: Buffer[]): { toJSON(): string } {
    const name = `${(mark ??= randomToken())}:${texts.push(pieces) - 1}`;
    return { toJSON: () => name };
  }

  function piecesOf(json: string): Buffer[] {
    if (!mark) return [Buffer.from(json)];
    return json
      .split(new RegExp(`"${mark}:(\\d+)"`))
      .flatMap((part, at) => (at % 2 === 0 ? Buffer.from(part) : (texts[+part] ?? [])));
  }

  return {
    // The text is attached so that `jsonSize` counts it against a batch's limit.
    rawJson: (text) => ({ text, ...placeholderFor([Buffer.from(text)]) }) as unknown as Json,
    writeAhead: (answer) =>
      jsonSize(answer, LARGE_ANSWER) > LARGE_ANSWER
        ? placeholderFor(piecesOf(JSON.stringify(answer)))
        : answer,
    fill: (reply) => (mark ? { ...reply, body: Buffer.concat(piecesOf(String(reply.body))) } : reply),
  };
}
