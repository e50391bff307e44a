import { isDeeperThan } from "@/core/json/depth";
import { isJsonObject, type Json } from "@/core/json/value";
import { isScalar } from "@/core/values/text";
import type { WholeBlock } from "@/core/view/view";
import { jsonSize } from "@/core/view/json-size";
import { mostly, sampleOf } from "./grid";
import { blockAt, type Place } from "./place";

const HEAVIEST_ROW = 8000;

export function treeOf(value: Json, place: Place): WholeBlock {
  return blockAt(place, { kind: "json", value });
}

/** Items too deep to be rows: large ones, or ones with nothing to show in a cell but more nesting. */
export function areBranches(items: Json[]): boolean {
  return mostly(sampleOf(items, 4), (item) => {
    if (!isDeeperThan(item, 3)) return false;
    const isAllNesting = Object.values(item ?? {}).every(
      (child) => isJsonObject(child) && !Object.values(child).some(isScalar),
    );
    return isAllNesting || jsonSize(item, HEAVIEST_ROW) > HEAVIEST_ROW;
  });
}
