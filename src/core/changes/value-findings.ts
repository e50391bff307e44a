import { hasRole } from "@/core/rows/column-roles";
import { convert } from "@/core/values/convert";
import { currencyOf } from "@/core/values/currency";
import type { Quantity } from "@/core/values/number";
import { toneOfState } from "@/core/view/shapes/states";
import type { Change } from "./notability";
import type { Finding } from "./summary";
import type { Difference } from "./wording";

// How a value's change is judged, alike for a tile, a fact and a table's cell.

/** `earlier` is the number's past, newest first, with null where a report lacked it. */
export function numberChange(
  name: string,
  before: Quantity,
  after: Quantity,
  earlier: (Quantity | null | undefined)[],
): Pick<Finding, "change" | "peers"> {
  const inUnit = (each: Quantity | null | undefined): number | null =>
    each ? convert(each.value, each.unit, after.unit) : null;
  const was = inUnit(before);
  if (was === null) return { change: { kind: "value" } };
  const past = earlier.flatMap((each) => inUnit(each) ?? []);
  const currency = currencyOf(after.unit);
  return {
    change: { kind: "number", name, unit: after.unit, before: was, after: after.value, earlier: past },
    peers: currency ? `${currency.code} ${currency.parts}` : undefined,
  };
}

export function textChange(key: string, { path, before, after }: Difference): Change {
  const isState =
    hasRole({ key: path.at(-1) ?? key }, "state") ||
    toneOfState(before) !== toneOfState(after) ||
    [before, after].every((text) => text === "true" || text === "false");
  if (isState && after !== "") return { kind: "state", after };
  return { kind: before === "" || after === "" ? "presence" : "value" };
}
