import { fieldAt, isWrapper, UNNAMED_LIST } from "@/core/fields/field";
import { isJsonObject, type Json } from "@/core/json/value";
import { keysOf } from "@/core/view/json-size";
import { placeUnder, rootPlace, type Place } from "@/core/view/shapes/place";
import { readValue } from "@/core/view/shapes/read";
import type { View, WholeBlockOf } from "@/core/view/view";

export type TableBlock = WholeBlockOf<"table">;

const MAX_TABLES = 50;
const DEEPEST = 4;
const MOST_KEYS = 100;

/** What a block is known by through a series: its id, without case, separators or wrappers. */
export function fieldOfBlock(id: string): string {
  const steps = id.split(".").filter((step) => !isWrapper(step));
  return id === "main" || steps.length === 0 ? UNNAMED_LIST : fieldAt(steps);
}

/** Each block under its field. Of two that share one, the second keeps its id instead. */
export function byField<Block extends { id: string }>(blocks: Block[]): Map<string, Block> {
  const found = new Map<string, Block>();
  for (const block of blocks) {
    const field = fieldOfBlock(block.id);
    const known = found.get(field);
    if (known?.id !== block.id) found.set(known ? `=${block.id}` : field, block);
  }
  return found;
}

/** A report's tables in the payload's order, whether or not it is shown that way. */
export function tablesOf({ shaped, blocks }: View): TableBlock[] {
  const tables = [...shaped, ...blocks].filter((block) => block.kind === "table");
  return [...byField(tables).values()].slice(0, MAX_TABLES);
}

/**
 * `{"services": {"api": {…}}}` is laid out as tiles, and is a table as soon as it has a second service.
 * These are the tables of one row that such objects stand for, so that the row lasts through both layouts.
 */
export function loneRowTables(payload: Json): TableBlock[] {
  const found: TableBlock[] = [];
  function visit(value: Json, place: Place, depth: number): void {
    if (!isJsonObject(value) || depth > DEEPEST || found.length >= MAX_TABLES) return;
    const keys = keysOf(value);
    const [name = ""] = keys;
    const record = value[name] ?? null;
    if (keys.length === 1 && isJsonObject(record) && !isWrapper(name)) {
      const table = readValue({ [name]: record, [`${name} again`]: record }, place).find(
        (block) => block.kind === "table" && block.rows.length === 2 && block.rows[0]?.[0] === name,
      );
      if (table?.kind === "table") found.push({ ...table, rows: table.rows.slice(0, 1) });
    }
    for (const key of keys.slice(0, MOST_KEYS)) {
      if (isJsonObject(value[key] ?? null)) visit(value[key] ?? null, placeUnder(place, key), depth + 1);
    }
  }
  visit(payload, rootPlace(), 0);
  return found;
}
