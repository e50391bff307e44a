import type { Json } from "@/core/json/value";
import { DAY } from "@/core/time";
import { momentOf, termsOfDay } from "./dates";
import { fold } from "./fold";
import { daysIn, readQuery } from "./query";
import { priceOf, readingsOf } from "./readable";
import { termsOf, termsOfWords } from "./words";

export interface SearchSource {
  title: string;
  subject: string | null;
  question_text?: string | null;
  payload: Json;
}

/** What a payload holds for the index. `days` are UTC days since 1970, each with whether it had a time. */
interface Contents {
  texts: string[];
  keys: Set<string>;
  prices: string[];
  days: Map<number, boolean>;
}

/** The distinct terms under which a report is found: those of its text, and of its dates and prices as shown. */
export function indexTerms({ title, subject, question_text, payload }: SearchSource): string[] {
  const texts = [title, subject ?? "", question_text ?? ""];
  const contents: Contents = { texts, keys: new Set(), prices: [], days: new Map() };
  collect(payload, "", contents);
  // A page shows `dealSize` as "Deal size".
  const labels = [...contents.keys].join(" ").replace(/[a-z](?=[A-Z])/g, "$& ");
  const folded = fold(`${contents.texts.join(" ")} ${[...contents.keys].join(" ")} ${labels}`);
  const terms = termsOf(folded, "index");
  const days = [...contents.days].flatMap(([day, isTime]) => termsOfDay(day, isTime));
  for (const term of [...contents.prices, ...days, ...daysIn(folded)]) terms.add(term);
  return [...terms];
}

/** The terms that a report must all have, each as a prefix of one of its own, to match a search. */
export function queryTerms(search: string): string[] {
  const { words, quoted, days } = readQuery(search);
  return [...new Set([...termsOfWords([words, ...quoted].join(" ")), ...days])];
}

function collect(value: Json, key: string, contents: Contents): void {
  if (Array.isArray(value)) {
    for (const item of value) collect(item, key, contents);
  } else if (typeof value === "object") {
    for (const name in value) {
      contents.keys.add(name);
      collect(value[name] ?? null, name, contents);
    }
  } else if (typeof value !== "boolean") {
    contents.texts.push(...readingsOf(String(value)));
    const price = typeof value === "number" && Math.abs(value) < 1e15 && priceOf(key, Math.abs(value));
    if (price) contents.prices.push(price);
    const moment = momentOf(key, value);
    const day = moment && Math.floor(moment.ms / DAY);
    if (day !== null && !contents.days.get(day)) contents.days.set(day, moment?.kind === "time");
  }
}
