import type { JsonObject } from "@/core/json/value";
import { isEmptyValue, isRecordList, sampleOf } from "./grid";
import { meaningOf } from "./keys";
import { displayName } from "./names";

const CHILDREN = /^(?:children|sub_?(?:tasks|items|categories|accounts))$/;
const PARENT = "within";
const LONGEST_PARENT = 200;

/** Records that list more of their own kind, as one list in which each says which it lies within. Otherwise null. */
export function withChildrenAsRows(records: JsonObject[]): JsonObject[] | null {
  const childrenKey = (record: JsonObject): string | undefined =>
    Object.keys(record).find((name) => isRecordList(record[name]) && CHILDREN.test(meaningOf(name).snake));
  const key = sampleOf(records)
    .map(childrenKey)
    .find((name) => name !== undefined);
  if (key === undefined) return null;

  const rows: JsonObject[] = [];
  const add = ({ [key]: children, ...own }: JsonObject, parent?: string): boolean => {
    if (PARENT in own) return false;
    rows.push(parent === undefined ? own : { ...own, [PARENT]: parent });
    if (!isRecordList(children)) return isEmptyValue(children);
    const name = displayName(own) ?? Object.values(own).find((value) => typeof value === "string");
    if (name === undefined || name.length > LONGEST_PARENT) return false;
    const fields = Object.keys(own);
    const isAlike = (child: JsonObject): boolean =>
      Object.keys(child).filter((field) => field in own).length > fields.length / 2;
    return children.every((child) => isAlike(child) && add(child, name));
  };
  return records.every((record) => add(record)) ? rows : null;
}
