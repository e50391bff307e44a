import { labelOf } from "@/core/values/label";
import type { Heading } from "./grid";
import { meaningOf } from "./keys";

const WRAPPER =
  /^(?:properties|props|fields|attributes|attrs|node|source_doc|doc|data|json|record|item|meta|metadata|metrics?|values|dimensions|extra)$/;

/** Whether a key only encloses fields, and says nothing about them. */
export function isWrapper(key: string): boolean {
  return key === "_source" || WRAPPER.test(meaningOf(key).snake);
}

/** A heading for each path. Its key is the whole path; its label leaves out wrappers, unless two would then be alike. */
export function headingsOfPaths(paths: string[][]): Heading[] {
  if (paths.every((path) => path.length === 1)) return paths.map(([key = ""]) => ({ key }));
  const shared = sharedFirstKey(paths);
  const short = paths.map((path) => {
    const last = path.length - 1;
    const words = path.filter((key, at) => at === last || !(isWrapper(key) || (at === 0 && key === shared)));
    const isBareValue = words.length > 1 && meaningOf(path[last] ?? "").snake === "value";
    return labelOfPath(isBareValue ? words.slice(0, -1) : words);
  });
  const uses = new Map<string, number>();
  for (const label of short) uses.set(label, (uses.get(label) ?? 0) + 1);
  return paths.map((path, at) => {
    const [key, label = ""] = [path.join("."), short[at]];
    return path.length === 1 ? { key } : { key, label: uses.get(label) === 1 ? label : labelOfPath(path) };
  });
}

function labelOfPath(path: string[]): string {
  const joined = path.join("_");
  const label = labelOf(joined);
  // A key that was written for people, such as "Due date", is kept as it is.
  return label === joined ? path.map(labelOf).join(" ") : label;
}

/** The key that every column lies under, the row's id and times aside. */
function sharedFirstKey(paths: string[][]): string | undefined {
  const content = paths.filter(([key = "", inner]) => {
    const { identifier, time } = meaningOf(key);
    return inner !== undefined || !(identifier || time);
  });
  const first = content[0]?.[0];
  return content.length > 1 && content.every(([key]) => key === first) ? first : undefined;
}
