import type { Json } from "@/core/json/value";
import { findPassage, type Passage } from "@/core/search/passage";
import { holdsPhrases } from "@/core/search/readable";

interface Candidate {
  title: string;
  subject: string | null;
  question_text: string | null;
  payload: string;
  search: string;
  timezone?: string;
}

/** Where a report that the index found matches the search. Null if it has the words, but not a phrase of them. */
export function readHit({
  title,
  subject,
  question_text,
  payload,
  search,
  timezone,
}: Candidate): { passage: Passage | null } | null {
  const parsed = JSON.parse(payload) as Json;
  return holdsPhrases([title, subject, question_text, parsed], search, timezone)
    ? { passage: findPassage(question_text === null ? parsed : [[question_text], parsed], search, timezone) }
    : null;
}
