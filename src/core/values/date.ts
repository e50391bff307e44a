import type { Json } from "@/core/json/value";
import { MONTHS } from "@/core/time";

/** A date stays `2026-12-21` in every zone, and its `ms` is midnight UTC. A time is UTC. */
export interface Moment {
  kind: "date" | "time";
  iso: string;
  ms: number;
  /** The time named no zone, or one that is not certain, so `iso` holds its clock as if that were UTC. */
  zoneless?: true;
}
export type DateOrder = "dmy" | "mdy";
export type DateReading = Moment | { kind: "ambiguous" } | { kind: "invalid" };

const INVALID = { kind: "invalid" } as const;
const LONGEST = 80;

/** Hours east of UTC. Abbreviations that several zones share, such as CST and IST, are left out. */
const ZONES = new Map(
  Object.entries({
    ...{ z: 0, ut: 0, utc: 0, gmt: 0, wet: 0, west: 1, bst: 1, cet: 1, cest: 2, eet: 2, eest: 3, msk: 3 },
    ...{ est: -5, edt: -4, cdt: -5, mst: -7, mdt: -6, pst: -8, pdt: -7, hst: -10 },
    ...{ sgt: 8, hkt: 8, jst: 9, kst: 9, aest: 10, aedt: 11, nzst: 12, nzdt: 13 },
  }),
);

/** Most dates come in this form, and need no more checking: every month has a 28th. */
const PLAIN_ISO =
  /^2\d{3}-(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])(T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d{3})?Z)?$/;
const EPOCH = /^\d{9,19}(?:\.\d+)?$/;
const COMPACT = /^((?:19|20)\d\d)(\d\d)(\d\d)(?:t(\d\d)(\d\d)(\d\d)?(.*))?$/;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /;
const YEAR_FIRST = /^(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?(?!\d)(.*)$/;
const YEAR_LAST = /^(\d\d?)([-/.])(\d\d?)\2(\d{4})(?!\d)(.*)$/;
const DAY_FIRST = /^(\d\d?)(?:st|nd|rd|th|\.)?(?: of)?[-/ ]([a-z]{3,9})\.?,?[-/ ](\d{4})(?!\d)(.*)$/;
const MONTH_FIRST = /^([a-z]{3,9})\.? (\d\d?)(?:st|nd|rd|th)?,? (\d{4})(?!\d)(.*)$/;
const UNIX_DATE = /^([a-z]{3}) (\d\d?)( \d\d?:.*) (\d{4})( [+-]\d{4}|)$/;
const CLOCK =
  /^(?:[t_:]|,? (?:at )?)(\d\d?)(?::(\d\d)(?::(\d\d)(?:[.,](\d+))?)?)? ?(?:([ap])\.?m\.?)? ?([^([]*?) ?(?:\(.*\)|\[.*\])?$/;
const ABBREVIATION = /^[a-z]{1,3}t$/;
const OFFSET = /^(?:utc|gmt)?([+-])(\d\d?)(?::?(\d\d))?(?: [a-z]{3,4})?$/;

/** Reads a date or time as people and programs write it, never by the machine's own zone. */
export function readDate(value: Json, order?: DateOrder): DateReading {
  if (typeof value === "number") return value < 1e8 ? readDate(String(value)) : fromEpoch(value);
  if (typeof value !== "string" || value.length > LONGEST || !/\d{4}/.test(value)) return INVALID;
  const [isPlain, clock, fraction] = PLAIN_ISO.exec(value) ?? [];
  if (isPlain) {
    const iso = clock && !fraction ? `${value.slice(0, -1)}.000Z` : value;
    return { kind: clock ? "time" : "date", iso, ms: Date.parse(value) };
  }

  const text = value.trim().toLowerCase().replace(/\s+/g, " ").replace(WEEKDAY, "");

  let match = YEAR_FIRST.exec(text);
  if (match) return moment(match[1], Number(match[2]), match[3], match[4]);
  if (EPOCH.test(text)) return fromEpoch(Number(text));
  if ((match = COMPACT.exec(text))) {
    const clock = match[4] ? `t${match[4]}:${match[5]}:${match[6] ?? "00"}${match[7]}` : "";
    return moment(match[1], Number(match[2]), match[3], clock);
  }
  if ((match = DAY_FIRST.exec(text))) return moment(match[3], monthNumber(match[2]), match[1], match[4]);
  if ((match = MONTH_FIRST.exec(text))) return moment(match[3], monthNumber(match[1]), match[2], match[4]);
  if ((match = UNIX_DATE.exec(text)))
    return moment(match[4], monthNumber(match[1]), match[2], `${match[3]}${match[5]}`);
  if (!(match = YEAR_LAST.exec(text))) return INVALID;

  const dayFirst = moment(match[4], Number(match[3]), match[1], match[5]);
  // No country writes the month first with dots.
  if (match[2] === ".") return dayFirst;
  const monthFirst = moment(match[4], Number(match[1]), match[3], match[5]);
  if (dayFirst.kind === "invalid") return monthFirst;
  if (monthFirst.kind === "invalid" || monthFirst.ms === dayFirst.ms || order === "dmy") return dayFirst;
  return order === "mdy" ? monthFirst : { kind: "ambiguous" };
}

/** The moment that a value names beyond doubt, or null. */
export function readMoment(value: Json, order?: DateOrder): Moment | null {
  const reading = readDate(value, order);
  return "iso" in reading ? reading : null;
}

/** The abbreviation in a time whose zone is not certain, such as `CST`, which is Chicago, Shanghai or Havana. */
export function uncertainZone(value: Json): string | undefined {
  if (typeof value !== "string" || !readMoment(value, "dmy")?.zoneless) return undefined;
  return /(?<=[\d m])[A-Z]{1,3}T(?=\s*(?:\d{4})?\s*$)/.exec(value)?.[0];
}

/** Seconds, milliseconds, microseconds or nanoseconds: only one of them gives a year near ours. */
function fromEpoch(count: number): DateReading {
  const ms = [count * 1e3, count, count / 1e3, count / 1e6].find((each) => each >= 1e11 && each < 7e12);
  return ms === undefined ? INVALID : time(Math.round(ms));
}

function time(ms: number): Moment {
  return { kind: "time", iso: new Date(ms).toISOString(), ms };
}

function monthNumber(name = ""): number {
  return MONTHS.findIndex((month) => month.startsWith(name)) + 1;
}

function moment(year = "", month: number, day = "", clock = ""): Moment | typeof INVALID {
  const midnight = Date.UTC(Number(year), month - 1, Number(day));
  const exists = month >= 1 && month <= 12 && new Date(midnight).getUTCDate() === Number(day);
  if (!exists || year < "1000") return INVALID;
  if (clock === "") {
    return {
      kind: "date",
      iso: `${year}-${String(month).padStart(2, "0")}-${day.padStart(2, "0")}`,
      ms: midnight,
    };
  }
  const read = readClock(clock);
  return read
    ? { ...time(midnight + read.sinceMidnight), ...(!read.hasZone && { zoneless: true }) }
    : INVALID;
}

function readClock(text: string): { sinceMidnight: number; hasZone: boolean } | null {
  const [, hourText, minute, second = "0", fraction = "", half, zone = ""] = CLOCK.exec(text) ?? [];
  const hasZone = zone !== "" && (ZONES.has(zone) || !ABBREVIATION.test(zone));
  const offset = hasZone ? minutesEast(zone) : 0;
  if (offset === null || (minute === undefined && half === undefined)) return null;
  if (Number(minute) > 59 || Number(second) > 60 || (half && Number(hourText) > 12)) return null;

  const hour = half ? (Number(hourText) % 12) + (half === "p" ? 12 : 0) : Number(hourText);
  const seconds = (hour * 60 + Number(minute ?? 0)) * 60 + Number(second);
  if (seconds > 86_400) return null;
  return {
    sinceMidnight: (seconds - offset * 60) * 1000 + Number(fraction.slice(0, 3).padEnd(3, "0")),
    hasZone,
  };
}

function minutesEast(zone: string): number | null {
  const named = ZONES.get(zone);
  if (named !== undefined) return named * 60;
  // Programs that append "Z" to a time that already has its offset are common enough.
  const [, sign, hours, minutes = "0"] = OFFSET.exec(zone.replace(/(?<=00)z$/, "")) ?? [];
  if (sign === undefined || Number(hours) > 14 || Number(minutes) > 59) return null;
  return (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
}
