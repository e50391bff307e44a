import { z } from "zod";
import { type Field, UNNAMED_LIST, unitOfPath } from "@/core/fields/field";
import { convert } from "@/core/values/convert";

export const directionSchema = z.enum(["up", "down"]).describe("Which way is good, if its owner has said.");
export type Direction = z.infer<typeof directionSchema>;

/** What an owner has said of one metric, or of one column of numbers. */
export interface NumberSetting extends Field {
  /** For a column, the field of its table. */
  table?: string;
  /** The unit that it came in when `unit` was set. A number that comes in any other keeps its own. */
  sentUnit: string | null;
  unit?: string;
  isMeasure?: false;
  good?: Direction;
  leads?: true;
}

/** Settings change how numbers are read, never what is stored. So they hold for the past, and can be undone. */
export type Settings = NumberSetting[];

export function readSettings(stored: string | null | undefined): Settings {
  return stored ? (JSON.parse(stored) as Settings) : [];
}

/** The setting of a metric or, given its table's field, of a column. */
export function settingOf(
  settings: Settings,
  { field, path, kind }: { field: string; path?: string; kind?: string },
  table?: string,
): NumberSetting | undefined {
  const inPlace = settings.filter((each) => each.table === table);
  // The columns `errors` and `errors_pct` share a field. Metrics never do.
  const isSame = (each: NumberSetting): boolean =>
    each.field === field && (table === undefined || path === undefined || nameLikeUnits(each.path, path));
  const own = inPlace.find((each) => each.path === path) ?? inPlace.find(isSame);
  if (own || table !== undefined) return own;
  // The numbers of records that are kept by key are metrics too: `services.api.latency` is in a column.
  return settings.find(
    (each) =>
      each.table !== undefined &&
      field.endsWith(`.${each.field}`) &&
      (each.table === UNNAMED_LIST ? kind === "cell" : field.startsWith(`${each.table}.`)),
  );
}

function nameLikeUnits(path: string, other: string): boolean {
  const [a, b] = [unitOfPath(path), unitOfPath(other)];
  return (a === null) === (b === null) && convert(1, a, b) !== null;
}

/** The unit of a number that was sent in `sent`. */
export function unitUnder(setting: NumberSetting | undefined, sent: string | null): string | null {
  return setting?.unit !== undefined && (sent === null || sent === setting.sentUnit) ? setting.unit : sent;
}
