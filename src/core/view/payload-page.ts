import { isJsonObject, type Json } from "@/core/json/value";
import { clip, piecesOf } from "@/core/values/text";
import type { JsonPath } from "./json-nodes";
import { keysOf, jsonSize } from "./json-size";

export interface PayloadPage {
  /** The payload in its own shape, holding only this page's rows, fields and paragraphs. */
  payload: Json;
  /** Where the page's first piece lies in the whole payload. */
  starts_at: JsonPath;
  next_offset: number | null;
}

/** No piece is longer than this as JSON. An escape can make one character six. */
const LONGEST_PIECE = 24_000;
const SURELY_SHORT = LONGEST_PIECE / 6;
const LONGEST_KEY = 200;

/**
 * A stretch of the payload in about `budget` characters of JSON. A payload is a run of pieces, which
 * `offset` counts: each row, field or few paragraphs that is short enough to stay whole. Null past the end.
 */
export function payloadPage(payload: Json, offset: number, budget: number): PayloadPage | null {
  let position = 0;
  let left = budget;
  let startsAt: JsonPath | null = null;
  let isFull = false;
  const path: JsonPath = [];

  function takePiece(piece: Json): boolean {
    if (position >= offset) {
      const length = JSON.stringify(piece).length + lengthOfKey(path.at(-1));
      // The first piece pays for the brackets and keys around it; `take` pays for those opened later.
      left -= startsAt ? length : length + JSON.stringify(path).length * 3;
      isFull = startsAt !== null && left < 0;
      if (isFull) return false;
      startsAt ??= [...path];
    }
    return position++ >= offset;
  }

  function take(value: Json): Json | undefined {
    if (isOnePiece(value)) return takePiece(value) ? value : undefined;
    if (startsAt) left -= lengthOfKey(path.at(-1)) + 2;
    if (typeof value === "string") {
      return (
        piecesOf(value, SURELY_SHORT)
          .filter((piece) => !isFull && takePiece(piece))
          .join("") || undefined
      );
    }

    const taken: [string | number, Json][] = [];
    for (const [key, child] of childEntries(value)) {
      const shownKey = typeof key === "string" ? clip(key, LONGEST_KEY) : key;
      path.push(shownKey);
      const part = take(child);
      path.pop();
      if (part !== undefined) taken.push([shownKey, part]);
      if (isFull) break;
    }
    if (taken.length === 0) return undefined;
    return Array.isArray(value) ? taken.map(([, part]) => part) : Object.fromEntries(taken);
  }

  const page = take(payload);
  return page === undefined
    ? null
    : { payload: page, starts_at: startsAt ?? [], next_offset: isFull ? position : null };
}

function isOnePiece(value: Json): boolean {
  const weight = jsonSize(value, LONGEST_PIECE * 4);
  return (
    weight <= SURELY_SHORT || (weight <= LONGEST_PIECE * 4 && JSON.stringify(value).length <= LONGEST_PIECE)
  );
}

function lengthOfKey(key: string | number | undefined): number {
  return typeof key === "string" ? JSON.stringify(key).length + 2 : 1;
}

function* childEntries(value: Json): Generator<[string | number, Json]> {
  if (Array.isArray(value)) yield* value.entries();
  else if (isJsonObject(value)) for (const key of keysOf(value)) yield [key, value[key] ?? null];
}
