import { hash, randomBytes } from "node:crypto";
import { v7 as uuidV7 } from "uuid";

export const randomId = (): string => randomBytes(10).toString("hex");

/** A version 7 UUID: ids made together lie together in an index. */
export const timeOrderedId = (now: Date): string => uuidV7({ msecs: now.getTime() });

/** A secret. Hexadecimal, so that a double click selects all of it. */
export const randomToken = (): string => randomBytes(24).toString("hex");

/** A token has too much entropy to guess, so a fast hash is as safe as a slow one. */
export const sha256 = (text: string): string => hash("sha256", text);
