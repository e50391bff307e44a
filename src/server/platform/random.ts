import { createHash, randomBytes } from "node:crypto";

export const randomId = (): string => randomBytes(10).toString("hex");

/** A secret. Hexadecimal, so that a double click selects all of it. */
export const randomToken = (): string => randomBytes(24).toString("hex");

/** A token has too much entropy to guess, so a fast hash is as safe as a slow one. */
export const sha256 = (text: string): string => createHash("sha256").update(text).digest("hex");
