import { formatNumber } from "@/core/values/format";
import { clip } from "@/core/values/text";
import { CUT_SHORT, isUrgent, type Message, type Part, type Span } from "./message";

interface Room {
  publicUrl: string;
  /** Messages past this many are only counted. */
  most: number;
  /** More content than this, as characters of JSON, could never fit, and is not tried. */
  mostContent: number;
  fits(messages: Message[]): boolean;
}

const TITLE = { usual: 600, short: 200 };
/** A piece of a paragraph that is shorter than this says nothing. */
const LEAST_TEXT = 80;

/** As much of a burst as a service takes. Content is cut first, and then the messages that are not urgent. */
export function fit(burst: Message[], { publicUrl, most, mostContent, fits }: Room): Message[] {
  const attempt = (count: number, title: number, content: number): Message[] => {
    const shown = firstOf(burst, count).map((message) => shorten(message, title, content));
    const more = burst.length - shown.length;
    if (more === 0) return shown;
    const link = { label: "Open Debrief", url: `${publicUrl}/` };
    return [...shown, { tone: "plain", title: `…and ${formatNumber(more)} more.`, link, parts: [] }];
  };

  const withContent = firstOf(burst, most).filter(({ parts }) => parts.length > 0);
  const share = Math.floor(mostContent / Math.max(1, withContent.length));
  const whole = attempt(most, TITLE.usual, share);
  if (fits(whole)) return whole;
  if (fits(attempt(most, TITLE.usual, 0))) {
    const content = largest(0, share, (size) => fits(attempt(most, TITLE.usual, size)));
    return attempt(most, TITLE.usual, content);
  }
  const count = largest(1, most, (size) => fits(attempt(size, TITLE.short, 0)));
  return attempt(count, TITLE.short, 0);
}

/** The messages that a service shows of a burst: all in their order or, of too many, those that need a person first. */
function firstOf(burst: Message[], count: number): Message[] {
  if (burst.length <= count) return burst;
  const rank = (message: Message): number => (message.isAlert ? 2 : Number(isUrgent(message)));
  return burst.toSorted((a, b) => rank(b) - rank(a)).slice(0, count);
}

/** Within 4%, the largest whole number in a range that passes, given that the least does. */
function largest(least: number, most: number, passes: (size: number) => boolean): number {
  while (least < most * 0.96) {
    const middle = Math.ceil((least + most) / 2);
    if (passes(middle)) least = middle;
    else most = middle - 1;
  }
  return least;
}

const sizeOf = (value: unknown): number => JSON.stringify(value).length;

function shorten(message: Message, title: number, content: number): Message {
  return {
    ...message,
    label: message.label && clip(message.label, title / 2),
    title: clip(message.title, title),
    about: message.about && clip(message.about, title / 2),
    parts: startOf(message.parts, content),
  };
}

/** The parts that fit in `room` characters of JSON, the last of them cut between its words or its items. */
export function startOf(parts: Part[], room: number): Part[] {
  const kept = leading(parts, room);
  const next = parts[kept.length];
  if (!next) return parts;
  const piece = pieceOf(next, room - sizeOf(kept));
  if (piece) kept.push(piece);
  while (kept.at(-1)?.kind === "heading") kept.pop();
  return kept.length > 0 ? [...kept, CUT_SHORT] : [];
}

function leading<Item>(items: Item[], room: number): Item[] {
  let used = 0;
  const end = items.findIndex((item) => (used += sizeOf(item)) > room);
  return end < 0 ? items : items.slice(0, end);
}

function pieceOf(part: Part, room: number): Part | null {
  if (part.kind === "heading" || room < LEAST_TEXT) return null;
  if (part.kind === "code") return { ...part, text: clip(part.text, room) };
  if (part.kind === "paragraph") return { ...part, spans: startOfSpans(part.spans, room) };
  const items = leading<unknown>(part.items, room);
  if (items.length > 0) return { ...part, items } as Part;
  const [first] = part.kind === "list" ? part.items : [];
  return first ? { kind: "list", items: [{ ...first, spans: startOfSpans(first.spans, room) }] } : null;
}

function startOfSpans(spans: Span[], room: number): Span[] {
  const kept = leading(spans, room);
  const next = spans[kept.length];
  if (!next) return spans;
  const start = next.address ? "…" : clip(`${next.text}…`, Math.max(1, room - sizeOf(kept)));
  return [...kept, { text: start.replace(/\s\S{0,30}…$/, "…"), style: next.style }];
}
