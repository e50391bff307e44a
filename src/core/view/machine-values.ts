import type { Json } from "@/core/json/value";
import { isLink } from "@/core/values/text";

const MACHINE_KEY = /^self$|(?:^|_)(?:api|avatar|gravatar|icon|thumbnail|callback)(?:_|$)/;
const MACHINE_ADDRESS = /^https?:\/\/api[.-]|\/(?:api|rest|graphql)\/|\{[^}]*\}$/i;
const ID_KEY = /(?:^|_)(?:ids?|[ug]?uid|gid|sha\d*|hash|digest|checksum|etag|arn|cursor|token|fingerprint)$/;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** An address meant for a program to fetch, not for a person to open. */
export function isMachineLink(key: string, value: Json): boolean {
  if (typeof value === "string" && value.startsWith("/") && /^(?:url|uri|href|self)$/.test(key))
    return isOpaque("id", value.slice(value.lastIndexOf("/") + 1));
  return isLink(value) && (MACHINE_KEY.test(key) || MACHINE_ADDRESS.test(String(value).slice(0, 500)));
}

/** An id that nobody would read out, unlike `OPS-12` or `INV-2026-0041`. `key` is in snake_case. */
export function isOpaque(key: string, value: Json): boolean {
  if (typeof value !== "string" && typeof value !== "number") return false;
  const text = String(value).slice(0, 200);
  if (UUID.test(text)) return true;
  if (!ID_KEY.test(key) || text.includes(" ")) return false;
  // Digits under `order_id` are what a customer quotes. Under a bare `id` they are the database's.
  if (/^\d+$/.test(text)) return text.length >= 7 && /^id$|(?:object|node|record)_id$/.test(key);
  const isScrambled = (part: string): boolean =>
    part.length >= 8 && /\d[a-z]/i.test(part) && /[a-z]\d/i.test(part);
  return text.startsWith("arn:") || text.split(/[^a-z\d]/i).some(isScrambled);
}
