import { memoizeByKey } from "@/core/memoize";
import { clip } from "@/core/values/text";
import { meaningOf } from "@/core/view/shapes/keys";

/** A place in a series' payloads. `pairMetrics` decides whether two are the same. */
export interface Field {
  /** Its keys without wrappers, case, separators or unit suffix: `api.latency`. Unique within a report, see `tellApart`. */
  field: string;
  /** Its keys as they were sent: `data.api.latencyMs`. Unique within a report. */
  path: string;
  /** For people. It may change from one report or release to the next. */
  label: string;
}

/** The field of a list that has no key of its own, such as a payload that is one. */
export const UNNAMED_LIST = "rows";

const LONGEST_STEP = 80;

// Layout has its own list of such keys. This one is kept separate, because a change here renames stored fields.
const WRAPPERS = new Set(
  (
    "data rows records values payload result results response output report table tables tiles cards charts " +
    "markdown md content text body sections blocks json csv tsv items details summary overview " +
    "metrics figures numbers keymetrics keyfigures keynumbers kpi kpis stats statistics counters counts totals"
  ).split(" "),
);

/** A sign or a decimal point tells numbers apart, so only the separators between words go. */
const SEPARATORS = /[\s_()[\],:]+|(?<=[\p{L}\d])-|(?<!\d)\.|\.(?!\d)/gu;

/** A key or a label without its case and separators. */
export function foldKey(text: string): string {
  return clip(text, LONGEST_STEP).normalize().toLowerCase().replace(SEPARATORS, "");
}

/** What one key adds to a field: `latency_ms`, `latencySeconds` and `Latency` all give `latency`. */
export const stepOf: (key: string) => string = memoizeByKey(
  (key) => foldKey(meaningOf(key).measure?.label ?? key) || clip(key, LONGEST_STEP),
);

/** Whether a key only holds content, and says nothing of what the content is. */
export const isWrapper: (key: string) => boolean = memoizeByKey((key) => WRAPPERS.has(foldKey(key)));

/** The field that these keys lead to. The last key counts even if it is a wrapper's name. */
export function fieldAt(keys: string[]): string {
  return keys
    .filter((key, at) => at === keys.length - 1 || !isWrapper(key))
    .map(stepOf)
    .join(".");
}

/** A field without what `tellApart` added to it. */
export function plainField(field: string): string {
  return field.replace(/(?<=.)~.*/s, "");
}

/** The keys of a path, or the steps of a label. */
export function keysIn(name: string): string[] {
  return name.split(/ › |(?<!\d)\.|\.(?!\d)/);
}

/** The unit that a path's keys name: `€` for `cost_eur` and for `cost_eur.storage`. */
export function unitOfPath(path: string): string | null {
  return (
    keysIn(path)
      .flatMap((key) => meaningOf(key).measure?.unit ?? [])
      .at(-1) ?? null
  );
}
