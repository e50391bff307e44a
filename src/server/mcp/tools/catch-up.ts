import { z } from "zod";
import type { Item } from "@/core/attention/item";
import { findingOf } from "@/core/attention/sentences";
import type { CatchUp, CatchUpEntry } from "@/core/catch-up/catch-up";
import { closedBeyond, isFolded, sectionsOf } from "@/core/catch-up/sections";
import { clip } from "@/core/values/text";
import { withoutNulls } from "@/server/mcp/fit";
import { defineTool } from "@/server/mcp/tool";

/** An agent calls this at the start of a run, and pays for every character. */
const MOST_CHARACTERS = 6000;
const MOST_SERIES = 30;

/** How long a text may be, and how many items each list has. They are tried in turn until the answer fits. */
const SIZES = [
  { text: 200, items: 15 },
  { text: 100, items: 8 },
  { text: 60, items: 8 },
];
/** For when items with long names leave no room for even one series. */
const SMALLEST = { text: 60, items: 3 };

/** Without it, an agent would take its empty answer for a quiet day across the fleet. */
const ONLY_ITSELF =
  "This covers only your own reports. Your owner can let you read other agents' on your page.";

export const catchUp = defineTool({
  name: "catch_up",
  title: "Catch up",
  description:
    "What happened lately, in one call: what needs a person now, incidents that closed, and what changed in each " +
    "series, most notable first.",
  effect: "reads",
  input: z.object({
    hours: z.number().optional().describe("How far back. Default: 24."),
    since: z.string().optional().describe("Or from this date or time."),
    cursor: z.string().optional().describe("The last next_cursor."),
  }),
  async call(api, { hours = 24, since, cursor }, { actor }) {
    const note = actor.kind === "agent" && !actor.readFleet ? ONLY_ITSELF : null;
    const span = since ? { since } : { hours };
    // The server orders a whole page at once, so a shorter page is asked for and not cut from a longer one.
    for (let limit = MOST_SERIES; ;) {
      const page = await api.catchUp.get({ ...span, cursor, limit });
      const answers = SIZES.map((size) => answerOf(page, size, note));
      const fitting = answers.find((answer) => JSON.stringify(answer).length <= MOST_CHARACTERS);
      if (fitting || page.series.length <= 1) return fitting ?? answerOf(page, SMALLEST, note);
      limit = Math.floor(page.series.length * 0.75);
    }
  },
});

function answerOf(page: CatchUp, size: typeof SMALLEST, note: string | null): object {
  const { incidents } = sectionsOf(page);
  const open = fairShare(page.open, size.items);
  const closed = incidents.slice(0, size.items);
  const answer = withoutNulls({
    since: toMinute(page.since),
    note,
    open: open.map((item) => itemOf(item, size.text)),
    more_open: page.open_count - open.length || null,
    closed: closed.map(({ item, times }) => ({ ...itemOf(item, size.text), ...(times > 1 && { times }) })),
    more_closed: closedBeyond(page, closed) || null,
    series: page.series.map((entry) => entryOf(entry, size.text)),
  });
  return { ...answer, next_cursor: page.next_cursor };
}

/** The first items, where questions take at most half of the places that others could fill. */
function fairShare(items: Item[], most: number): Item[] {
  const others = items.filter(({ kind }) => kind !== "question");
  const questions = items.filter(({ kind }) => kind === "question");
  return [...questions.slice(0, Math.max(Math.ceil(most / 2), most - others.length)), ...others].slice(
    0,
    most,
  );
}

function itemOf(item: Item, length: number): object {
  const { kind, severity, agent_name, report_type, subject, report_id, resolution } = item;
  return withoutNulls({
    ...{ kind, severity, agent_name, report_type, subject },
    message: clip(findingOf(item), length),
    report_id,
    opened_at: toMinute(item.opened_at),
    closed_at: item.closed_at && toMinute(item.closed_at),
    resolution,
  });
}

function entryOf(entry: CatchUpEntry, length: number): object {
  const { agent_name, report_type, subject, report_count, report_id, status } = entry;
  return withoutNulls({
    ...{ agent_name, report_type, subject, report_count, flagged_count: entry.flagged_count || null },
    ...{ report_id, title: clip(entry.title, length), status },
    summary: clip(entry.summary, length),
    routine: isFolded(entry) || null,
  });
}

const toMinute = (time: string): string => time.replace(/:\d\d\.\d+Z$/, "Z");
