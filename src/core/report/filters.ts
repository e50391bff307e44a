import { badRequest, quote } from "@/core/refusal";
import { namespaceOf, tidyType } from "./type";

export interface TypeFilter {
  namespace?: string;
  type?: string;
  typePrefix?: string;
}

/** An exact type, or all the types under a prefix such as `ops.*`. A bare `ops` can only mean the namespace. */
export function readTypeFilter(sent: string): TypeFilter {
  const filter = tidyType(sent.trim());
  if (filter === "*") return {};

  const stem = filter.replace(/\.\*$/, "");
  if (stem.includes("*")) throw badRequest(`report_type ${quote(sent)} may only end in ".*", as in "ops.*".`);
  if (!stem.includes(".")) return { namespace: stem };
  return { namespace: namespaceOf(stem), ...(stem === filter ? { type: stem } : { typePrefix: `${stem}.` }) };
}

export function readCursor(field: string, sent: string): number {
  const seq = /^\d{1,10}$/.test(sent) ? Number(sent) : Infinity;
  if (seq >= 2 ** 31)
    throw badRequest(`${field} ${quote(sent)} is not a cursor. Pass the next_cursor of an earlier answer.`);
  return seq;
}
