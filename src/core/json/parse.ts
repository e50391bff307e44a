import { createScanner } from "jsonc-parser";
import { quote } from "@/core/refusal";
import type { Json } from "./value";

/** A number that JavaScript may be unable to hold: 16 digits or more, or a three-digit exponent. */
const RISKY_NUMBER = /[:,[]\s*-?(?:\d{16}|[\d.]+[eE]\+?\d{3})/;
const NOT_A_NUMBER = new Set(["NaN", "Infinity"]);

export interface Parsed {
  value: Json;
  /** What had to change, in sentences for the sender. */
  repairs: string[];
}

/** The value of text that `JSON.parse` reads with no loss, or undefined. */
export function parseExactly(text: string): Json | undefined {
  if (RISKY_NUMBER.test(text)) return undefined;
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}

/** Parses JSON as Python writes it, with `NaN` and integers of any size. Throws a SyntaxError on all else. */
export function parseRepairing(text: string): Parsed {
  const exact = parseExactly(text);
  if (exact !== undefined) return { value: exact, repairs: [] };

  const scanner = createScanner(text, true);
  const repairs = new Map<"null" | "text", string>();
  let rewritten = "";
  let copied = 0;

  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const token = scanner.getTokenValue();
    const start = scanner.getTokenOffset();
    if (text[start] === '"') continue;

    if (NOT_A_NUMBER.has(token)) {
      rewritten += `${text.slice(copied, text[start - 1] === "-" ? start - 1 : start)}null`;
      repairs.set("null", "NaN and Infinity are not JSON, so each was stored as null. Send null instead.");
    } else if (losesDigits(token)) {
      rewritten += `${text.slice(copied, start)}"${token}"`;
      repairs.set("text", `Numbers too large to hold exactly, such as ${quote(token)}, were stored as text.`);
    } else continue;
    copied = scanner.getPosition();
  }
  return { value: JSON.parse(rewritten + text.slice(copied)) as Json, repairs: [...repairs.values()] };
}

function losesDigits(token: string): boolean {
  if (!/^-?\d/.test(token)) return false;
  return /^-?\d+$/.test(token) ? !Number.isSafeInteger(Number(token)) : Math.abs(Number(token)) === Infinity;
}
