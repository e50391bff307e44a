import { hash, randomBytes, randomUUID } from "node:crypto";

export const randomId = (): string => randomBytes(10).toString("hex");

/** A version 7 UUID: ids made together lie together in an index. */
export function timeOrderedId(now: Date): string {
  const time = now.getTime().toString(16).padStart(12, "0");
  return `${time.slice(0, 8)}-${time.slice(8)}-7${randomUUID().slice(15)}`;
}

/** A secret. Hexadecimal, so that a double click selects all of it. */
export const randomToken = (): string => randomBytes(24).toString("hex");

/** A token has too much entropy to guess, so a fast hash is as safe as a slow one. */
export const sha256 = (text: string): string => hash("sha256", text);
