import type { Json } from "@/core/json/value";
import { findPassage, type Passage } from "@/core/search/passage";

export function findPassageInText({ payload, search }: { payload: string; search: string }): Passage | null {
  return findPassage(JSON.parse(payload) as Json, search);
}
