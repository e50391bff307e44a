import { z } from "zod";
import { badRequest, quote } from "@/core/refusal";

// A cursor is the sort key of the last item on a page: its parts joined by dots, each safe in a URL.

export const seqPart = z.codec(z.string().regex(/^\d{1,10}$/), z.int32(), { decode: Number, encode: String });

export const timePart = z.codec(z.string().regex(/^-?\d{1,15}$/), z.date(), {
  decode: (text) => new Date(Number(text)),
  encode: (time) => String(+time),
});

export const textPart = z.codec(
  z.string().regex(/^[\w-]*$/),
  // PostgreSQL cannot look up a NUL.
  z.string().refine((text) => !text.includes("\0")),
  {
    decode: (encoded) => Buffer.from(encoded, "base64url").toString(),
    encode: (text) => Buffer.from(text).toString("base64url"),
  },
);

export interface CursorFormat<Key extends unknown[]> {
  write(...key: Key): string;
  /** Undefined for no cursor. `field` names the argument in a refusal. */
  read(sent: string | undefined, field?: string): Key | undefined;
}

export function cursorFormat<Key extends unknown[]>(
  ...parts: { [Index in keyof Key]: z.ZodType<Key[Index], string> }
): CursorFormat<Key> {
  const schema = z.tuple(parts as unknown as [z.ZodType<unknown, string>]);
  return {
    write: (...key) => schema.encode(key as unknown as [unknown]).join("."),
    read(sent, field = "cursor") {
      if (!sent) return undefined;
      const { data } = schema.safeParse(sent.split("."));
      if (data) return data as unknown as Key;
      throw badRequest(`${field} ${quote(sent)} is not a cursor. Pass the next_cursor of an earlier answer.`);
    },
  };
}

/** For lists in the order of a row's number. */
export const seqCursor = cursorFormat(seqPart);

/** For lists in the order of a name. */
export const nameCursor = cursorFormat(textPart);

/** Cuts a page from rows that were read with a limit of one more, which tells whether another page follows. */
export function cutPage<Row>(
  found: Row[],
  limit: number,
  cursorOf: (last: Row) => string,
): { page: Row[]; next_cursor: string | null } {
  const last = found.length > limit ? found[limit - 1] : undefined;
  return { page: found.slice(0, limit), next_cursor: last ? cursorOf(last) : null };
}
