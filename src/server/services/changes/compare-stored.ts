import type { Changes } from "@/core/changes/changes";
import { compareReports } from "@/core/changes/compare";
import type { Json } from "@/core/json/value";
import type { RowKeys } from "@/core/rows/series-key";
import type { Settings } from "@/core/settings/settings";
import type { ViewSource } from "@/core/view/view";
import { makeRoomFor } from "@/server/services/views/cache";

export type StoredSource = Omit<ViewSource, "payload"> & { payload: string };

const parse = (source: StoredSource): ViewSource => ({
  ...source,
  payload: JSON.parse(source.payload) as Json,
});

export function compareStored(reports: {
  after: StoredSource;
  before: StoredSource;
  earlier: StoredSource[];
  between: StoredSource[];
  steps: number;
  keys: RowKeys;
  settings: Settings;
}): Changes {
  const { before, after, earlier, between, steps, keys, settings } = reports;
  makeRoomFor(...[before, after, ...earlier, ...between].map(({ payload }) => payload));
  return compareReports(parse(before), parse(after), {
    earlier: earlier.map(parse),
    between: between.map(parse),
    steps,
    keys,
    settings,
  });
}
