import { describeDuration } from "@/core/series/describe-schedule";
import { formatNumber } from "@/core/values/format";
import { clip } from "@/core/values/text";
import type { AttentionKind } from "./kinds";
import { type Crossing, describeLimits, describeTarget, type Rule, type Unreadable } from "./rule";
import type { UnusualNumber } from "./unusual";

// An item's message is its finding, then its series: "Errors is 9, above its limit of 5 — ops.health from scout".

export interface Source {
  agent_name: string;
  report_type: string;
  subject: string | null;
}

const ROWS_NAMED = 3;
const FLAGS = { warning: "a warning in ", error: "an error in " };

const count = (size: number, noun: string): string => `${formatNumber(size)} ${noun}${size === 1 ? "" : "s"}`;

function ending({ agent_name, report_type, subject }: Source, flag = ""): string {
  return ` — ${flag}${report_type}${subject ? ` (${subject})` : ""} from ${agent_name}`;
}

export function messageOf(source: Source, finding: string, status?: keyof typeof FLAGS): string {
  return finding + ending(source, status && FLAGS[status]);
}

/** An item's message without its series, for where that is shown beside it. */
export function findingOf(item: Source & { message: string }): string {
  const endings = ["", ...Object.values(FLAGS)].map((flag) => ending(item, flag));
  const found = endings.find((each) => item.message.endsWith(each));
  return found ? item.message.slice(0, -found.length) : item.message;
}

export function late(silence: number, expected: string | null): string {
  return `No report for ${describeDuration(silence)}${expected ? `; it ${expected}` : ""}`;
}

export function crossed(rule: Rule, [first, ...others]: [Crossing, ...Crossing[]]): string {
  const amount = ({ value, unit }: Crossing): string => formatNumber(value, unit);
  const limit = formatNumber(first.limit, first.unit);
  if (others.length === 0) {
    const name = first.row === undefined ? first.label : `${first.label} of ${clip(first.row, 80)}`;
    return `${clip(name, 200)} is ${amount(first)}, ${first.side} its limit of ${limit}`;
  }
  const all = [first, ...others];
  const named = all.slice(0, ROWS_NAMED).map((each) => `${clip(each.row ?? "", 60)} (${amount(each)})`);
  const more = all.length > ROWS_NAMED ? ` and ${formatNumber(all.length - ROWS_NAMED)} more` : "";
  return `${clip(first.label, 120)} is ${describeLimits(rule)} in ${count(all.length, "row")}: ${named.join(", ")}${more}`;
}

/** The message of a crossed limit, once the latest report is back inside it. */
export function recoveringMessage(item: Source & { message: string }): string {
  const past = findingOf(item).replace(/ is (?=\S*\d|above |below )/, " was ");
  return messageOf(item, `${past}, and is now back inside`);
}

export function unchecked(rule: Rule, [first, ...others]: [Unreadable, ...Unreadable[]]): string {
  const name = clip(describeTarget({ ...rule, row: first.row ?? rule.row }), 200);
  const reasons = {
    number: `${name} is missing or is not a number`,
    row: `The row “${clip(rule.row ?? "", 80)}” is missing`,
    table: `The table with ${clip(rule.metric, 120)} is missing`,
  };
  const reason = "sent" in first ? `${name} came as “${clip(first.sent, 60)}”` : reasons[first.missing];
  const more = others.length > 0 ? ` (and ${count(others.length, "other row")} cannot be read)` : "";
  return `${reason}${more}, so the limit “${describeLimits(rule)}” cannot be checked`;
}

export function unusual([{ label, value, unit, usual }, ...others]: [UnusualNumber, ...UnusualNumber[]]): string {
  const [low, high] = [usual.low, usual.high].map((end) => formatNumber(Number(end.toPrecision(4)), unit));
  const range = low === high ? low : `${low} to ${high}`;
  const more = `. ${count(others.length, "other number")} ${others.length === 1 ? "is" : "are"} unusual too`;
  return `${clip(label, 120)} is ${formatNumber(value, unit)}; it is usually ${range}${others.length > 0 ? more : ""}`;
}

export function empty(title: string | null, rowsBefore: number): string {
  return `${title ? `“${clip(title, 120)}”` : "The table"} is empty; it had ${count(rowsBefore, "row")}`;
}

const WITHOUT_WORDS: Record<AttentionKind, string> = {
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
