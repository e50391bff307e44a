import { isJsonObject, type JsonObject } from "@/core/json/value";
import { isScalar } from "@/core/values/text";
import type { Heading } from "./grid";
import { findKey } from "./keys";
import type { TableMatch } from "./named-table";

/** What charting libraries take: `{labels, datasets: [{label, data}]}`. */
export function matchDatasets(object: JsonObject, keys: string[]): TableMatch | null {
  const seriesKey = keys[findKey(keys, ["datasets", "series"])];
  const labelsKey = seriesKey && keys[findKey(keys, ["labels", "categories", "x", "dates"])];
  if (!seriesKey || !labelsKey) return null;
  const [labels, datasets] = [object[labelsKey], object[seriesKey]];
  if (!Array.isArray(labels) || !Array.isArray(datasets) || datasets.length > 100) return null;

  const headings: Heading[] = [{ key: labelsKey }];
  const lists = [labels];
  for (const dataset of datasets) {
    if (!isJsonObject(dataset)) return null;
    const fields = Object.entries(dataset)
      .filter(([key]) => !/colou?r$|^(?:type|fill)$/i.test(key))
      .map(([, value]) => value);
    const name = fields.find(isScalar);
    const data = fields.find((value) => Array.isArray(value));
    if (fields.length !== 2 || typeof name !== "string" || data?.length !== labels.length) return null;
    headings.push({ key: name });
    lists.push(data);
  }
  const rows = labels.map((_, at) => lists.map((list) => list[at] ?? null));
  return { grid: { headings, rows, hasHeader: true }, used: [labelsKey, seriesKey] };
}
