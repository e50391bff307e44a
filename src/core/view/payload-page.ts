import { isJsonObject, type Json } from "@/core/json/value";
import { piecesOf } from "@/core/values/text";
import type { JsonPath } from "./json-nodes";
import { jsonBytes, jsonSize, keysOf } from "./json-size";

export interface PayloadPage {
  /** The payload in its own shape, holding only this page's rows, fields and paragraphs. */
  payload: Json;
  /** Where the page's first piece lies in the whole payload. */
  starts_at: JsonPath;
  next_offset: number | null;
  /** A key is too long for any page to hold, so `payload` is a stretch of the whole payload's JSON text. */
  as_text?: true;
}

/** No piece takes more bytes than this as JSON. An escape can make one character six. */
const LONGEST_PIECE = 12_000;
const SURELY_SHORT = LONGEST_PIECE / 6;
/** The bytes of all the keys above a value. Each page repeats them, in its payload and in `starts_at`. */
const LONGEST_PATH = 3000;

/**
 * A stretch of the payload in at most `budget` bytes of JSON, with its `starts_at`. A payload is a run of pieces, which
 * `offset` counts: each row, field or few paragraphs that is short enough to stay whole. Null past the end.
 * A page always holds one piece, which with its path can take 20,000 bytes.
 */
export function payloadPage(payload: Json, offset: number, budget: number): PayloadPage | null {
  if (hasShortPaths(payload)) return cutPage(payload, offset, budget);
  const page = cutPage(JSON.stringify(payload), offset, budget);
  return page && { ...page, as_text: true };
}

function cutPage(payload: Json, offset: number, budget: number): PayloadPage | null {
  let position = 0;
  let left = budget;
  let startsAt: JsonPath | null = null;
  let isFull = false;
  const path: JsonPath = [];

  function takePiece(piece: Json): boolean {
    if (position >= offset) {
      const bytes = jsonBytes(piece);
      // The first piece pays for the brackets and keys around it; `take` pays for those opened later.
      left -= bytes + (startsAt ? bytesOfKey(path.at(-1)) : 2 * (jsonBytes(path) + 2 * path.length));
      isFull = startsAt !== null && left < 0;
      if (isFull) return false;
      startsAt ??= [...path];
    }
    return position++ >= offset;
  }

  function take(value: Json): Json | undefined {
    if (isOnePiece(value)) return takePiece(value) ? value : undefined;
    if (startsAt) left -= bytesOfKey(path.at(-1)) + 2;
    if (typeof value === "string") {
      return (
        piecesOf(value, SURELY_SHORT)
          .filter((piece) => !isFull && takePiece(piece))
          .join("") || undefined
      );
    }

    const taken: [string | number, Json][] = [];
    for (const [key, child] of childEntries(value)) {
      path.push(key);
      const part = take(child);
      path.pop();
      if (part !== undefined) taken.push([key, part]);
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
  const size = jsonSize(value, LONGEST_PIECE * 4);
  return size <= SURELY_SHORT || (size <= LONGEST_PIECE * 4 && jsonBytes(value) <= LONGEST_PIECE);
}

function bytesOfKey(key: string | number | undefined): number {
  return typeof key === "string" ? jsonBytes(key) + 2 : 1;
}

const checked = new WeakMap<object, boolean>();

/** Remembered, because every page of one payload must be cut in the same way. */
function hasShortPaths(payload: Json): boolean {
  if (typeof payload !== "object" || payload === null) return true;
  const answer = checked.get(payload) ?? keysFit(payload, LONGEST_PATH);
  checked.set(payload, answer);
  return answer;
}

/** Only the keys above a piece count: those inside one are part of it. */
function keysFit(value: Json, bytes: number): boolean {
  if (bytes < 0) return false;
  if (typeof value === "string" || isOnePiece(value)) return true;
  for (const [key, child] of childEntries(value)) if (!keysFit(child, bytes - bytesOfKey(key))) return false;
  return true;
}

function* childEntries(value: Json): Generator<[string | number, Json]> {
  if (Array.isArray(value)) yield* value.entries();
  else if (isJsonObject(value)) for (const key of keysOf(value)) yield [key, value[key] ?? null];
}
