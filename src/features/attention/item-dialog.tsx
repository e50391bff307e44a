import type { ReactNode } from "react";
import { lazyDialog } from "@/ui/lazy-dialog";
import type { Item } from "./kinds";

const ExpectationsDialog = lazyDialog(async () => (await import("./expectations-dialog")).ExpectationsDialog);
const FixRuleDialog = lazyDialog(async () => (await import("./fix-rule-dialog")).FixRuleDialog);

/** What a person wants to change from an item: its series' schedule and thresholds, or its rule that cannot be checked. */
export interface Adjustment {
  item: Item;
  what: "series" | "rule";
}

/** A list shows this, and not the item's row, which goes as soon as the change closes the item. */
export function ItemDialog({ item, what, onClose }: Adjustment & { onClose: () => void }): ReactNode {
  if (what === "rule") return <FixRuleDialog item={item} onClose={onClose} />;
  return <ExpectationsDialog series={{ ...item, id: item.series_id }} onClose={onClose} />;
}
