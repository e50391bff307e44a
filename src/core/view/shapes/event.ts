import type { Json } from "@/core/json/value";
import { readMoment, type DateOrder } from "@/core/values/date";
import { readNumber } from "@/core/values/number";
import { isBlank, isLink, soleItem, textOf } from "@/core/values/text";
import type { Row, TimelineEvent } from "@/core/view/blocks";
import { changeLabel, type ChangeColumns } from "./event-change";

export const DETAIL = ["detail", "details", "description", "body"];

/** Which column holds what. */
interface Layout {
  names: string[];
  time: number;
  label: number;
  order: DateOrder | undefined;
  change: ChangeColumns | null;
}

export function isWording(cell: Json): cell is string {
  return typeof cell === "string" && !isLink(cell) && readNumber(cell) === null && readMoment(cell) === null;
}

/** Joins a date and a time of day that came in separate fields. */
export function withClock(row: Row, clock: number, { time, order }: Layout): Row {
  if (clock === time || typeof row[clock] !== "string" || typeof row[time] !== "string") return row;
  const joined = `${row[time]} ${row[clock]}`;
  return readMoment(row[time], order)?.kind === "date" && readMoment(joined, order)?.kind === "time"
    ? row.with(time, joined).with(clock, null)
    : row;
}

export function eventOf(row: Row, { names, time, label: usualLabel, order, change }: Layout): TimelineEvent {
  const sent = soleItem(row[time] ?? null);
  const moment = readMoment(sent, order);
  const told = change && changeLabel(row, change);
  const label = told?.label ? -1 : isBlank(row[usualLabel] ?? null) ? longestWording(row, time) : usualLabel;
  const rest: [string, Json][] = [];
  row.forEach((cell, column) => {
    if (cell !== null && column !== label && (column !== time || !moment))
      rest.push([names[column] ?? "", cell]);
  });
  const [only] = rest;
  const isText = rest.length === 1 && typeof only?.[1] === "string" && DETAIL.includes(only[0]);
  return {
    ts: moment?.iso ?? null,
    ...(moment?.zoneless && { written: textOf(sent) }),
    label: told?.label || textOf(row[label] ?? null),
    detail: isText ? only[1] : only ? Object.fromEntries(rest) : null,
    ...(told?.label && { in_label: told.said.map((column) => names[column] ?? "") }),
  };
}

function longestWording(row: Row, time: number): number {
  const lengths = row.map((cell, column) => (column !== time && isWording(cell) ? cell.length : 0));
  const longest = Math.max(...lengths);
  return longest === 0 ? -1 : lengths.indexOf(longest);
}
