import { describeDuration } from "@/core/series/describe-schedule";
import { writtenText } from "@/core/values/cell";
import { countOf, formatNumber } from "@/core/values/format";
import { clip } from "@/core/values/text";
import type { Item } from "./item";
import type { AttentionKind } from "./kinds";
import {
  ANY_ROW,
  type Crossing,
  describeLimits,
  describeTarget,
  type Reading,
  type Rule,
  type Unreadable,
} from "./rule";
import type { UnusualNumber } from "./unusual";

// An item's message is its finding, then its series: "Errors is 9, above its limit of 5 — ops.health from scout".

export interface Source {
  agent_name: string;
  report_type: string;
  subject: string | null;
}

const ROWS_NAMED = 3;
const FLAGS = { warning: "a warning in ", error: "an error in " };

const UTC_DAY = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", timeZone: "UTC" });
const SINCE = /, since \d\d:\d\d UTC on \d+ \w+$/;
/** The verb of `crossed`, and not an "is" in a label or in a row's name. */
const VERB = / is (?=(?:(?! is ).)*, (?:above|below) its limit of |(?:above|below) )/;

/** A number as its sender wrote it: "7m 18s", not "438 s". */
function amount({ value, unit, text }: Pick<Reading, "value" | "unit" | "text">): string {
  return text === undefined ? formatNumber(value, unit) : clip(writtenText(text.trim(), { value, unit }), 60);
}

function ending({ agent_name, report_type, subject }: Source, flag = ""): string {
  return ` — ${flag}${report_type}${subject ? ` (${subject})` : ""} from ${agent_name}`;
}

export function messageOf(source: Source, finding: string, status?: keyof typeof FLAGS): string {
  return finding + ending(source, status && FLAGS[status]);
}

/** An item's message without its series and its start, for where those are shown beside it. */
export function findingOf(item: Source & { message: string }): string {
  const endings = ["", ...Object.values(FLAGS)].map((flag) => ending(item, flag));
  const found = endings.find((each) => item.message.endsWith(each));
  return found ? item.message.slice(0, -found.length).replace(SINCE, "") : item.message;
}

export function late(silence: number, expected: string | null): string {
  return `No report for ${describeDuration(silence)}${expected ? `; it ${expected}` : ""}`;
}

export function crossed(rule: Rule, [first, ...others]: [Crossing, ...Crossing[]]): string {
  const limit = formatNumber(first.limit, first.limitUnit);
  if (others.length === 0) {
    const name = first.row === undefined ? first.label : `${first.label} of ${clip(first.row, 80)}`;
    return `${clip(name, 200)} is ${amount(first)}, ${first.side} its limit of ${limit}`;
  }
  const all = [first, ...others];
  const named = all.slice(0, ROWS_NAMED).map((each) => `${clip(each.row ?? "", 60)} (${amount(each)})`);
  const more = all.length > ROWS_NAMED ? ` and ${formatNumber(all.length - ROWS_NAMED)} more` : "";
  return `${clip(first.label, 120)} is ${describeLimits(rule)} in ${countOf(all.length, "row")}: ${named.join(", ")}${more}`;
}

/** A stored message as it holds now. That of a crossed limit says since when, or that it is no longer known to hold. */
export function presentMessage(
  item: Source & Pick<Item, "message" | "limit_state" | "report_id" | "opened_at">,
): string {
  const { limit_state, report_id, opened_at } = item;
  if (limit_state === null || limit_state === "unchecked" || report_id === null) return item.message;
  const finding = findingOf(item);
  if (limit_state === "crossed")
    return messageOf(
      item,
      `${finding}, since ${opened_at.slice(11, 16)} UTC on ${UTC_DAY.format(new Date(opened_at))}`,
    );
  const past = finding.replace(VERB, " was ");
  return messageOf(
    item,
    `${past}, ${limit_state === "recovering" ? "and is now back inside" : "and cannot be read now"}`,
  );
}

export function unchecked(rule: Rule, [first, ...others]: [Unreadable, ...Unreadable[]]): string {
  const name = clip(describeTarget({ ...rule, row: first.row ?? rule.row }), 200);
  const reasons = {
    number:
      (first.row ?? rule.row) === ANY_ROW
        ? `${clip(rule.metric, 120)} is missing from every row`
        : `${name} is missing`,
    row: `The row “${clip(rule.row ?? "", 80)}” is missing`,
    table: `The table with ${clip(rule.metric, 120)} is missing`,
  };
  const reason =
    "sent" in first
      ? `${first.row === undefined ? clip(rule.metric, 120) : name} came as “${clip(first.sent, 60)}”`
      : reasons[first.missing];
  const more = others.length > 0 ? ` (and ${countOf(others.length, "other row")} cannot be read)` : "";
  return `${reason}${more}, so the limit “${describeLimits(rule)}” cannot be checked`;
}

export function unusual([first, ...others]: [UnusualNumber, ...UnusualNumber[]]): string {
  const { label, unit, usual } = first;
  const [low, high] = [usual.low, usual.high].map((end) => formatNumber(Number(end.toPrecision(4)), unit));
  const range = low === high ? low : `${low} to ${high}`;
  const more = `. ${countOf(others.length, "other number")} ${others.length === 1 ? "is" : "are"} unusual too`;
  return `${clip(label, 120)} is ${amount(first)}; it is usually ${range}${others.length > 0 ? more : ""}`;
}

export function empty(title: string | null, rowsBefore: number): string {
  return `${title ? `“${clip(title, 120)}”` : "The table"} is empty; it had ${countOf(rowsBefore, "row")}`;
}

const WITHOUT_WORDS: Record<AttentionKind, string> = {
  question: "A question was asked",
  late: "A report was late",
  flagged: "A problem was reported",
  threshold: "A threshold needed attention",
  empty: "A table was empty",
  unusual: "A number was unusual",
};

/** Takes the place of a message that quoted a report, once that report is deleted. */
export function redactedMessage(source: Source, kind: AttentionKind): string {
  return messageOf(source, `${WITHOUT_WORDS[kind]}, in a report that has been deleted`);
}
