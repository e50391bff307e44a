import type { Json } from "@/core/json/value";
import { quote, Refusal } from "@/core/refusal";
import type { ReportHead } from "@/core/report/schemas";
import { applyToView } from "@/core/settings/apply";
import type { Settings } from "@/core/settings/settings";
import { buildView } from "@/core/view/build";
import { jsonSize } from "@/core/view/json-size";
import { blockById } from "@/core/view/row-blocks";
import type { View, WholeBlock } from "@/core/view/view";
import { sha256 } from "@/server/platform/random";
import { bytesOnceParsed, makeRoomFor, recall, remember } from "./cache";

export interface OpenReport {
  head: ReportHead;
  /** What is worked out from its view is cached under this. It changes with its series' settings. */
  cacheKey: string;
  payload: Json;
  view: View;
}

/** The id under which the payload's own tree is paged. No block's id starts with `$`. */
export const RAW_BLOCK = "$raw";

/** A report parsed and laid out: from memory, or else from `text`. Undefined if it is in neither. */
export function openReport(head: ReportHead, settings: Settings, text?: string): OpenReport | undefined {
  type Content = Pick<OpenReport, "payload" | "view">;
  const parse = (source: string): Content => {
    makeRoomFor(source);
    const payload = JSON.parse(source) as Json;
    return { payload, view: buildView({ ...head, payload }) };
  };
  const content =
    text === undefined
      ? recall<Content>(head.id)
      : remember(
          head.id,
          () => parse(text),
          ({ view }) => bytesOnceParsed(text) + bytesOfRows(view),
        );
  if (!content) return undefined;
  const cacheKey = settings.length > 0 ? `${head.id} ${sha256(JSON.stringify(settings))}` : head.id;
  return { head, cacheKey, payload: content.payload, view: applyToView(settings, content.view) };
}

function bytesOfRows({ blocks, shaped }: View): number {
  return [...new Set([...blocks, ...shaped])].reduce((bytes, block) => {
    if (block.kind === "table") return bytes + block.rows.length * (100 + 8 * block.columns.length);
    return bytes + (block.kind === "timeline" ? block.events.length * 200 : 0);
  }, 0);
}

export function findBlock({ cacheKey, payload, view }: OpenReport, id: string): WholeBlock {
  if (id === RAW_BLOCK) return { id, title: null, kind: "json", value: payload };
  const block = view.blocks.find((each) => each.id === id);
  if (block) return block;
  const [inCell] = remember(
    `${cacheKey} ${id} block`,
    () => [blockById(view.blocks, id)],
    (found) => id.length * 2 + jsonSize(found, Infinity) * 4,
  );
  if (inCell) return inCell;
  const ids = view.blocks.slice(0, 10).map((each) => quote(each.id));
  throw new Refusal(
    "NOT_FOUND",
    `This report has no block ${quote(id)}. Its blocks include ${ids.join(", ")}.`,
  );
}
