import type { Json } from "@/core/json/value";
import { textOf } from "@/core/values/text";
import type { Row, TimelineEvent } from "@/core/view/blocks";
import { jsonSize } from "@/core/view/json-size";
import { uniqueNamer } from "@/core/view/unique";
import { filledCells, isDateUnder } from "./columns";
import { dateOrderOf } from "./date-order";
import { DETAIL, eventOf, isWording, withClock } from "./event";
import { changeColumns } from "./event-change";
import { newestFirst } from "./event-order";
import { mostly, sampleOf, type Grid } from "./grid";
import { findKey, meaningOf } from "./keys";
import { nameOf, type Place } from "./place";

const TIME = ["ts", "timestamp", "time", "date", "datetime", "when", "at"];
const SENTENCE = ["label", "title", "headline", "summary", "description", "message"];
/** Events may have this many characters of field names for each character of their values. */
const NAMES_A_CHARACTER = 6;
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
  if (time < 0) return null;
  const label = labelColumn(keys, cells, time, isNamedTimeline(place));
  // A timeline shows no header, so it must be beyond doubt that the header is one.
  if (label < 0 || (grid.hasHeader && !meaningOf(keys[time] ?? "").time)) return null;
  const tellsOfSomething =
    meaningOf(keys[time] ?? "").dated ||
    keys.some((key) => meaningOf(key).happening) ||
    mostly(cells[label] ?? [], (cell) => / \p{Ll}/u.test(textOf(cell)));
  if (!isTold && !place.key.events && !tellsOfSomething) return null;

  if (repeatsLongNames(keys, grid.rows)) return null;

  const names = keys.map(uniqueNamer());
  const clock = findKey(keys, ["time"]);
  const order = dateOrderOf(grid.rows.map((row) => row[time] ?? null));
  const isLabelled = findKey(keys, SENTENCE) >= 0;
  const change = isLabelled ? null : changeColumns(keys, cells.with(time, []), isWording);
  const layout = { names, time, label, order, change };
  const events = grid.rows.map((row) => eventOf(withClock(row, clock, layout), layout));
  if (events.some(({ ts }) => ts === null)) {
    place.reading.warnings.add(
      `${nameOf(place)} has events whose time could not be read, so they come last. Send times like "2026-12-21T09:30:00Z".`,
    );
  }
  return newestFirst(events);
}

/** Each event repeats the names of its fields, which a table gives once. Long ones would multiply a report's size. */
function repeatsLongNames(keys: string[], rows: Row[]): boolean {
  let repeated = 0;
  for (const row of rows.slice(1))
    row.forEach((cell, column) => (repeated += cell === null ? 0 : (keys[column]?.length ?? 0)));
  return repeated > NAMES_A_CHARACTER * jsonSize(rows, repeated);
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
    const order = dateOrderOf(filled);
    const isDate = (cell: Json): boolean => isDateUnder(meaning, cell, order);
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
