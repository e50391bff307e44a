import type { Changes } from "@/core/changes/changes";
import { compareViews } from "@/core/changes/compare";
import type { Json } from "@/core/json/value";
import { buildView } from "@/core/view/build";
import type { View, ViewSource } from "@/core/view/view";
import { makeRoomFor } from "@/server/services/views/cache";

export type StoredSource = Omit<ViewSource, "payload"> & { payload: string };

const viewOf = (source: StoredSource): View =>
  buildView({ ...source, payload: JSON.parse(source.payload) as Json });

export function compareStored(reports: {
  after: StoredSource;
  before: StoredSource;
  earlier: StoredSource | null;
}): Changes {
  const { before, after, earlier } = reports;
  makeRoomFor(before.payload, after.payload, earlier?.payload ?? "");
  // Both are read with the later one's hint, so that a change of hint is no change of content.
  const readAlike = (source: StoredSource): View => viewOf({ ...source, display_hint: after.display_hint });
  return compareViews(readAlike(before), viewOf(after), () => earlier && readAlike(earlier));
}
