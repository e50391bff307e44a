import type { z } from "zod";
import { badRequest, quote } from "@/core/refusal";

export function writeCursor(place: (string | number)[]): string {
  return Buffer.from(JSON.stringify(place)).toString("base64url");
}

export function readCursor<Place>(cursor: string, schema: z.ZodType<Place>): Place {
  try {
    return schema.parse(JSON.parse(Buffer.from(cursor, "base64url").toString()));
  } catch {
    throw badRequest(`cursor ${quote(cursor)} is not a cursor. Pass the next_cursor of an earlier answer.`);
  }
}
