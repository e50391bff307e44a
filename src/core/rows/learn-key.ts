import { shareCarried } from "./hash";
import { keyOptionsOf, type KeyOption } from "./key-options";
import { findColumns, type RowKey, type Table } from "./table";

/** What a series remembers of how one table's rows are identified. */
export interface KeyMemory {
  key: RowKey;
  /** Rows have carried over under this key, so one odd report does not dislodge it. */
  isProven?: boolean;
  /** How many reports in a row it has not fitted. */
  misses?: number;
  /** The table's 1, 2, 3 has moved from one row to another, so it is no id. */
  renumbers?: boolean;
  /** The options of the last table, for as long as they could change the choice. */
  options?: KeyOption[];
}

const MISSES_TO_CHANGE = 3;
/** The share of rows that must carry over under a name before it is believed rather than an id. */
const MOST_ROWS = 0.6;

export const isSameKey = (a: RowKey, b: RowKey): boolean => a.join("\n") === b.join("\n");

export function bestOption(options: KeyOption[]): KeyOption {
  return (
    options.find(({ identifies }) => identifies) ?? { key: [], kind: "other", identifies: true, sample: [] }
  );
}

/** What the series remembers once it has seen one more table with rows, whose columns have these keys. */
export function learnKey(memory: KeyMemory | undefined, options: KeyOption[], columns: string[]): KeyMemory {
  const best = bestOption(options);
  const next =
    memory?.key.length && best.kind !== "sent" ? revise(memory, options, columns) : { key: best.key };
  const hasCounter = !next.renumbers && options.some(({ kind }) => kind === "counter");
  return Object.assign({}, next, { options: hasCounter || !next.isProven ? options : undefined });
}

/** The key that a series would have after these tables, oldest first. */
export function learnKeyFrom(tables: Table[]): RowKey | undefined {
  let memory: KeyMemory | undefined;
  for (const table of tables) {
    const columns = table.columns.map(({ key }) => key);
    if (table.rows.length > 0) memory = learnKey(memory, keyOptionsOf(table), columns);
  }
  return memory?.key;
}

function revise(memory: KeyMemory, options: KeyOption[], columns: string[]): KeyMemory {
  const optionFor = (key: RowKey, among = options): KeyOption | undefined =>
    among.find((each) => isSameKey(each.key, key));
  const earlier = (option: KeyOption): KeyOption | undefined => optionFor(option.key, memory.options ?? []);
  const carried = (option: KeyOption): number => shareCarried(earlier(option)?.sample ?? [], option.sample);
  const [current, best] = [optionFor(memory.key), bestOption(options)];

  const named = columns.map((key) => ({ key }));
  if (current?.identifies === false || !findColumns(named, memory.key)) {
    const misses = (memory.misses ?? 0) + 1;
    const addsDetail = memory.key.every((name) => best.key.includes(name));
    const changes = best.key.length > 0 && (addsDetail || !memory.isProven || misses >= MISSES_TO_CHANGE);
    return changes ? { key: best.key } : { ...memory, misses };
  }

  const kept = Object.assign({}, memory, { misses: undefined });
  const counter = options.find(({ kind }) => kind === "counter");
  const [before, share] = [earlier(best), carried(best)];
  if (counter && counter !== best && before?.places && share > 0) {
    if (hasMoved(before, best)) return { key: best.key, isProven: true, renumbers: true };
    // Rows keep their numbers, so a number with a new name is a row that was renamed.
    if (share < 1 && before.sample.length <= best.sample.length) return { key: counter.key, isProven: true };
  }

  if (!current || memory.isProven) return kept;
  if (carried(current) > 0) return { ...kept, isProven: true };
  if (current.kind !== "generated") return kept;

  // No id or date came again. They are made afresh for the same things if the names did come again.
  const names = options.filter(
    ({ kind, identifies }) => identifies && (kind === "ownName" || kind === "other"),
  );
  const recurring = names.filter((option) => carried(option) >= MOST_ROWS);
  const name = recurring.find(({ kind }) => kind === "ownName" || recurring.length === names.length);
  return name ? { key: name.key, isProven: true } : kept;
}

function hasMoved(before: KeyOption, after: KeyOption): boolean {
  return after.sample.some((hash, at) => {
    const was = before.places?.[before.sample.indexOf(hash)];
    return was !== undefined && was !== after.places?.[at];
  });
}
