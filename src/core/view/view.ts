import type { Json } from "@/core/json/value";
import type { DisplayHint } from "@/core/report/vocabulary";
import type { Column, Fact, Plot, Row, Tile, TimelineEvent } from "./blocks";

/** What a view is computed from. */
export interface ViewSource {
  report_type: string;
  display_hint: DisplayHint | null;
  payload: Json;
}

/** A block with all of its content, before it is cut into pages. */
export type WholeBlock = { id: string; title: string | null } & (
  | { kind: "kpi"; tiles: Tile[] }
  | {
      kind: "table";
      columns: Column[];
      rows: Row[];
      /** The index of the column that the sender named as identifying a row. */
      key: number | null;
      /** The title that its keys give, where the sender's own heading has replaced that. */
      keyTitle?: string | null;
    }
  | { kind: "chart"; plot: Plot }
  | { kind: "timeline"; events: TimelineEvent[] }
  | { kind: "markdown"; text: string }
  | { kind: "facts"; items: Fact[] }
  | { kind: "json"; value: Json }
);
export type WholeBlockOf<Kind extends WholeBlock["kind"]> = Extract<WholeBlock, { kind: Kind }>;

export interface View {
  blocks: WholeBlock[];
  /** The blocks that shape alone gives, whatever the preference. Rows are followed in these. */
  shaped: WholeBlock[];
  /** Sentences for the sender, such as why a hint could not be followed. */
  warnings: string[];
}
