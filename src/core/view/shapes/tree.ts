import { isDeeperThan } from "@/core/json/depth";
import { isJsonObject, type Json } from "@/core/json/value";
import { isScalar } from "@/core/values/text";
import { jsonSize } from "@/core/view/json-size";
import type { WholeBlock } from "@/core/view/view";
import { mostly, sampleOf } from "./grid";
import { nameKeyOf } from "./names";
import { blockAt, type Place } from "./place";

const LARGEST_ROW = 8000;
const LARGEST_NAMED_ROW = 100_000;

export function treeOf(value: Json, place: Place): WholeBlock {
  return blockAt(place, { kind: "json", value });
}

/** Items too deep to be rows: large ones with no name, or ones with nothing to show in a cell but more nesting. */
export function areBranches(items: Json[]): boolean {
  return mostly(sampleOf(items, 4), (item) => {
    if (!isDeeperThan(item, 3)) return false;
    const isAllNesting = Object.values(item ?? {}).every(
      (child) => isJsonObject(child) && !Object.values(child).some(isScalar),
    );
    const largest = hasName(item) ? LARGEST_NAMED_ROW : LARGEST_ROW;
    return isAllNesting || jsonSize(item, largest) > largest;
  });
}

/** The name may lie under a wrapper, such as `fields` or `metadata`. */
function hasName(item: Json): boolean {
  const objects = isJsonObject(item) ? [item, ...Object.values(item).filter(isJsonObject)] : [];
  return objects.some((object) => nameKeyOf(object) !== undefined);
}
