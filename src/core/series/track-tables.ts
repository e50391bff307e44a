import { shareCarried } from "@/core/rows/hash";
import { bestOption, isSameKey, learnKey } from "@/core/rows/learn-key";
import { TABLES_PER_SERIES, type TableOutline } from "./outline";
import { FORGOTTEN_AFTER, type SeriesState } from "./state";

export interface TableFindings {
  /** Tables whose rows usually carry over, and which now have none. */
  emptied: { table: TableOutline; rowsBefore: number }[];
  lostColumns: string[];
  /** The ids of tables that have been gone for too long to wait for their rows. */
  forgotten: string[];
}

/** From this value of `carries` on, a table's rows are expected to carry over. */
export const USUALLY_CARRIES = 2;
/** `carries` stays within these, so that a table whose habit changes is soon judged by the new one. */
const CARRIES = { least: -2, most: 5 };

/** Takes in the tables of the series' current report. */
export function trackTables(state: SeriesState, tables: TableOutline[]): TableFindings {
  const findings: TableFindings = { emptied: [], lostColumns: [], forgotten: [] };
  for (const table of tables) {
    const { id, columns, rows, keyOptions } = table;
    const known = state.tables.find((each) => each.id === id);
    const rowKey = learnKey(known?.rowKey, keyOptions, columns);
    const { sample } = keyOptions.find(({ key }) => isSameKey(key, rowKey.key)) ?? bestOption(keyOptions);
    if (!known) {
      if (rows > 0)
        state.tables.push({ id, lastSeen: state.reportNumber, columns, rows, sample, rowKey, carries: 0 });
      continue;
    }

    if (rows === 0) {
      if (known.carries >= USUALLY_CARRIES) findings.emptied.push({ table, rowsBefore: known.rows });
      if (!known.isEmpty) known.carries = Math.max(CARRIES.least, known.carries - 1);
      known.isEmpty = true;
    } else {
      if (known.lastSeen === state.reportNumber - 1 && table.hasAllColumns) {
        findings.lostColumns.push(...known.columns.filter((column) => !columns.includes(column)));
      }
      const carries = known.carries + (shareCarried(known.sample, sample) >= 0.5 ? 1 : -1);
      known.carries = Math.max(CARRIES.least, Math.min(CARRIES.most, carries));
      Object.assign(known, { columns, rows, sample, rowKey, isEmpty: undefined });
    }
    known.lastSeen = state.reportNumber;
  }

  const forgottenAfter = state.tables.length > TABLES_PER_SERIES ? 1 : FORGOTTEN_AFTER;
  findings.forgotten = state.tables
    .filter((each) => state.reportNumber - each.lastSeen >= forgottenAfter)
    .map((each) => each.id);
  state.tables = state.tables.filter((each) => !findings.forgotten.includes(each.id));
  return findings;
}
