import type { JsonObject } from "@/core/json/value";
import { jsonSize } from "@/core/view/json-size";
import { isEmptyValue, isRecordList, sampleOf } from "./grid";
import { hasState, kindOfField, reportsSomething, type GroupField } from "./group-fields";
import { meaningOf } from "./keys";
import { displayName } from "./names";
import type { Place } from "./place";
import { isPoint, withPoints } from "./time-series";

/** Records that only group other records, taken apart. */
export interface Groups {
  /** The key under which each group lists its members. */
  key: string;
  /** Every group's members, each with its group's labels in front. */
  members: JsonObject[];
  /** The keys of those labels. */
  labels: string[];
  /** The members are readings over time. */
  areSeries: boolean;
  /** The groups, with a count in place of their members. Empty if the members' rows say all that they do. */
  summaries: JsonObject[];
}

/** Lists that are the point of a run, whatever else is said of the file or suite that holds them. */
const FINDINGS =
  /(?:^|_)(?:messages|results|findings|issues|problems|violations|offen[cs]es|diagnostics|vulnerabilities|vulns|warnings|errors|tests|specs|test_?cases?|cases|assertions|examples)$/;
const READINGS = /(?:points?|point_?list|values|samples|readings|data)$/;
/** Lists that describe the record that holds them. */
const ATTRIBUTES = /(?:^|_)(?:labels|tags|assignees|authors|owners|reviewers|links|contacts|comments)$/;
const MOST_LABELS = 3;
const MOST_INHERITED = 6;
const MOST_FIELDS = 60;
/** Labels are repeated in every row. They may add this many times the members' own size. */
const MOST_GROWTH = 4;

/** Null unless the records only group others. `inherited` are labels that they took from groups further out. */
export function groupsOf(sent: JsonObject[], place: Place, inherited: string[]): Groups | null {
  const holdsList = (record: JsonObject): boolean =>
    Object.values(record).some((value) => Array.isArray(value));
  if (inherited.length > MOST_INHERITED || !sampleOf(sent).some(holdsList)) return null;
  const records = withSubgroups(sent, place, inherited).map(withPoints);
  const key = membersKey(records);
  const kinds = key === undefined ? null : kindsOfFields(records, [key, ...inherited]);
  if (key === undefined || !kinds) return null;

  const lists = records.map(({ [key]: list }) => (isRecordList(list) ? list : []));
  const all = lists.flat();
  const sample = sampleOf(all, 20);
  const keysOfKind = (...wanted: GroupField[]): string[] =>
    [...kinds].flatMap(([name, kind]) => (wanted.includes(kind) ? name : []));
  // A suite's state sums up its tests' states. A test's state is its own, and its errors only explain it.
  const hasOwnState = keysOfKind("state").length > 0 && !sample.some((member) => hasState(member));
  const onlyGroups = FINDINGS.test(meaningOf(key).snake)
    ? keysOfKind("own").length === 0 && !hasOwnState && keysOfKind("label").length <= MOST_LABELS
    : keysOfKind("own", "state", "text").length === 0 && keysOfKind("label").length <= 1;
  const areSeries = sample.every(isPoint) && (onlyGroups || READINGS.test(meaningOf(key).snake));
  if (!areSeries && !(onlyGroups && sample.some((member) => reportsSomething(member)))) return null;

  const named = keysOfKind("label", "period").slice(0, MOST_LABELS);
  const carried = [...inherited, ...(named.length > 0 ? named : keysOfKind("id").slice(0, 1))];
  // Groups that nothing tells apart are numbered.
  const areNumbered = carried.length === 0 && records.length > 1;
  const labels = labelKeys(areNumbered ? ["name"] : carried, all, place);
  const heads = records.map((record, position) =>
    Object.fromEntries(
      labels.map((label, at) => [
        label,
        areNumbered ? `#${position + 1}` : (record[carried[at] ?? ""] ?? null),
      ]),
    ),
  );
  const repeated = heads.reduce(
    (sum, head, at) => sum + jsonSize(head, Infinity) * (lists[at]?.length ?? 0),
    0,
  );
  if (repeated > 100_000 + MOST_GROWTH * jsonSize(all, repeated)) return null;

  const saysMore = (record: JsonObject, at: number): boolean =>
    lists[at]?.length === 0 ||
    Object.entries(record).some(
      ([name, value]) => name !== key && !carried.includes(name) && !isEmptyValue(value),
    );
  const counted = (record: JsonObject): JsonObject => {
    const list = record[key];
    return isRecordList(list) || isEmptyValue(list)
      ? { ...record, [key]: Array.isArray(list) ? list.length : null }
      : record;
  };
  return {
    key,
    members: lists.flatMap((list, at) => list.map((member) => ({ ...heads[at], ...member }))),
    labels,
    areSeries,
    summaries: records.some(saysMore) ? records.map(counted) : [],
  };
}

/** The key under which the records list the most other records. */
function membersKey(records: JsonObject[]): string | undefined {
  const counts = new Map<string, number>();
  for (const record of records) {
    for (const key in record) {
      const list = record[key];
      if (isRecordList(list)) counts.set(key, (counts.get(key) ?? 0) + list.length);
    }
  }
  const lists = [...counts].filter(([key]) => !ATTRIBUTES.test(meaningOf(key).snake));
  return lists.sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** Each field's kind, by its first value. Null if there are too many for a group. */
function kindsOfFields(records: JsonObject[], skipped: string[]): Map<string, GroupField> | null {
  const kinds = new Map<string, GroupField>();
  for (const record of records) {
    for (const [key, value] of Object.entries(record)) {
      if (kinds.has(key) || skipped.includes(key) || isEmptyValue(value)) continue;
      if (kinds.set(key, kindOfField(key, value)).size > MOST_FIELDS) return null;
    }
  }
  return kinds;
}

/** A group's `name` becomes "suite" under `suites`, and no label takes a key that a member has. */
function labelKeys(carried: string[], members: JsonObject[], { key }: Place): string[] {
  const taken = new Set(members.flatMap((member) => Object.keys(member)));
  const isSubject =
    /[^s]s$/.test(key.snake) && !key.general && !key.structure && !/(?:results|series)$/.test(key.snake);
  const group = isSubject ? key.snake.replace(/ies$/, "ys").slice(0, -1) : "group";
  return carried.map((name) => {
    const first = /^(?:name|title|label)$/i.test(name) ? group : name;
    let free = taken.has(first) ? `${group}_${name}` : first;
    while (taken.has(free)) free += "_";
    taken.add(free);
    return free;
  });
}

/** Suites inside suites join their parents in one list, and say which they lie within. */
function withSubgroups(records: JsonObject[], place: Place, inherited: string[]): JsonObject[] {
  const isSubgroups = (key: string): boolean => meaningOf(key).snake === place.key.snake;
  const all: JsonObject[] = [];
  const add = (record: JsonObject): void => {
    const key = Object.keys(record).find((each) => isRecordList(record[each]) && isSubgroups(each));
    const inner = key === undefined ? null : record[key];
    if (key === undefined || !isRecordList(inner)) return void all.push(record);
    const own = Object.fromEntries(Object.entries(record).filter(([name]) => name !== key));
    const head = Object.fromEntries(inherited.map((name) => [name, record[name] ?? null]));
    const labels = [...Object.keys(head), "within"];
    if (inner.some((each) => labels.some((name) => name in each))) return void all.push(record);
    all.push(own);
    const within = displayName(own);
    for (const each of inner) add({ ...head, within, ...each });
  };
  records.forEach(add);
  return all;
}
