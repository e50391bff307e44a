import type { Json } from "@/core/json/value";
import { readMoment } from "@/core/values/date";
import { readNumber } from "@/core/values/number";
import { isBlank, isLink, textOf } from "@/core/values/text";
import type { Row, TimelineEvent } from "@/core/view/blocks";
import { uniqueNamer } from "@/core/view/unique";
import { filledCells, isDateUnder } from "./columns";
import { mostly, sampleOf, type Grid } from "./grid";
import { findKey, meaningOf } from "./keys";
import { nameOf, type Place } from "./place";

const TIME = ["ts", "timestamp", "time", "date", "datetime", "when", "at"];
const DETAIL = ["detail", "details", "description", "body"];
const DATED_LINE =
  /^\[?(\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d[\d:.]{0,13}(?:Z|[+-]\d\d:?\d\d)?)?)\]?(?::| [-–—|])? (.+)$/s;

export function wantsTimeline({ key, reading }: Place): boolean {
  return reading.prefers === "timeline" || (key.events && reading.prefers !== "table");
}

/** `{events}` and `{timeline}` are timelines by name, whatever state their times are in. */
export function isNamedTimeline({ key }: Place): boolean {
  return key.snake === "events" || key.snake === "timeline";
}

/** The grid's rows as events, newest first, if each tells of something that happened at a time. */
export function eventsOf(grid: Grid, place: Place): TimelineEvent[] | null {
  const keys = grid.headings.map(({ key }) => key);
  const sample = sampleOf(grid.rows, 50);
  const cells = keys.map((_, column) => filledCells(sample, column));
  const isTold = isNamedTimeline(place) || (place.reading.insists && place.reading.prefers === "timeline");

  const time = timeColumn(keys, cells, isTold, place);
  const label = time < 0 ? -1 : labelColumn(keys, cells, time, isNamedTimeline(place));
  // A timeline shows no header, so it must be beyond doubt that the header is one.
  if (label < 0 || (grid.hasHeader && !meaningOf(keys[time] ?? "").time)) return null;
  const tellsOfSomething =
    meaningOf(keys[time] ?? "").dated ||
    keys.some((key) => meaningOf(key).happening) ||
    mostly(cells[label] ?? [], (cell) => / \p{Ll}/u.test(textOf(cell)));
  if (!isTold && !place.key.events && !tellsOfSomething) return null;

  const names = keys.map(uniqueNamer());
  const clock = findKey(keys, ["time"]);
  const events = grid.rows.map((row) => eventOf(withClock(row, time, clock), names, time, label));
  if (events.some(({ ts }) => ts === null)) {
    place.reading.warnings.add(
      `${nameOf(place)} has events whose time could not be read, so they come last. Send times like "2026-12-21T09:30:00Z".`,
    );
  }
  // ISO times in UTC sort as text. Among equal times, the event sent last is taken as the newest.
  const isNewestFirst = (events[0]?.ts ?? "") >= (events.at(-1)?.ts ?? "");
  return (isNewestFirst ? events : events.reverse()).sort(({ ts: a }, { ts: b }) =>
    a === b ? 0 : (a ?? "") < (b ?? "") ? 1 : -1,
  );
}

/** Lines that open with a date, such as `2026-12-21: Raised prices`. */
export function gridOfDatedLines(lines: string[]): Grid | null {
  const rows: Row[] = [];
  for (const line of lines) {
    const [, ts, label] = DATED_LINE.exec(line) ?? [];
    if (ts === undefined || label === undefined) return null;
    rows.push([ts, label]);
  }
  return { headings: [{ key: "ts" }, { key: "label" }], rows };
}

function timeColumn(keys: string[], cells: Json[][], isTold: boolean, place: Place): number {
  const dated = [...keys.keys()].filter((column) => {
    const filled = cells[column] ?? [];
    const meaning = meaningOf(keys[column] ?? "");
    const isDate = (cell: Json): boolean => isDateUnder(meaning, cell);
    return meaning.time ? filled.some(isDate) : mostly(filled, isDate);
  });
  const plain =
    dated[
      findKey(
        dated.map((column) => keys[column] ?? ""),
        TIME,
      )
    ];
  const happened = plain ?? dated.find((column) => !meaningOf(keys[column] ?? "").standing);
  // In a list of changes, the time of the update is the time of the event.
  const standing = dated.find(
    (column) => isTold || (place.key.events && /^(?:updated|modified)/i.test(keys[column] ?? "")),
  );
  return happened ?? standing ?? (isNamedTimeline(place) ? findKey(keys, TIME) : -1);
}

function labelColumn(keys: string[], cells: Json[][], time: number, isNamed: boolean): number {
  const hasDetail = isNamed && findKey(keys, DETAIL) >= 0;
  const given = findKey(
    keys,
    hasDetail
      ? ["label", "title", "headline", "summary", "event", "name", "message"]
      : ["label", "title", "headline"],
  );
  if (given >= 0) return given;
  const lengths = cells.map((filled, column) =>
    column === time
      ? 0
      : filled.reduce(
          (sum: number, cell) =>
            sum + (isWording(cell) ? cell.length * (meaningOf(keys[column] ?? "").identifier ? 0.01 : 1) : 0),
          0,
        ),
  );
  const longest = lengths.reduce((a, b) => Math.max(a, b), 0);
  return longest === 0 ? -1 : lengths.indexOf(longest);
}

function isWording(cell: Json): cell is string {
  return typeof cell === "string" && !isLink(cell) && readNumber(cell) === null && readMoment(cell) === null;
}

/** Joins a date and a time of day that came in separate fields. */
function withClock(row: Row, time: number, clock: number): Row {
  if (clock === time || typeof row[clock] !== "string" || typeof row[time] !== "string") return row;
  const joined = `${row[time]} ${row[clock]}`;
  return readMoment(row[time])?.kind === "date" && readMoment(joined)?.kind === "time"
    ? row.with(time, joined).with(clock, null)
    : row;
}

function eventOf(row: Row, keys: string[], time: number, usualLabel: number): TimelineEvent {
  const ts = readMoment(row[time] ?? null)?.iso ?? null;
  const label = isBlank(row[usualLabel] ?? null) ? longestWording(row, time) : usualLabel;
  const rest: [string, Json][] = [];
  row.forEach((cell, column) => {
    if (cell !== null && column !== label && (column !== time || ts === null))
      rest.push([keys[column] ?? "", cell]);
  });
  const [only] = rest;
  const isText = rest.length === 1 && typeof only?.[1] === "string" && DETAIL.includes(only[0]);
  return {
    ts,
    label: textOf(row[label] ?? null),
    detail: isText ? only[1] : only ? Object.fromEntries(rest) : null,
  };
}

function longestWording(row: Row, time: number): number {
  const lengths = row.map((cell, column) => (column !== time && isWording(cell) ? cell.length : 0));
  const longest = Math.max(...lengths);
  return longest === 0 ? -1 : lengths.indexOf(longest);
}
