import { expect, test } from "vitest";
import { buildView } from "./build";
import { matcher, textOfRow } from "./row-filter";

const deals = [
  { name: "Account 1", cost_usd: 48000, due: "2026-12-14", paid: true, note: "past due" },
  { name: "Account 10", cost_usd: 1204.5, due: "2026-12-21", paid: false, note: "due: 14, in the past" },
  { name: "Caf\\u00e9 past", cost_usd: 48000.25, due: "2026-12-15T03:00:00Z", paid: false, note: "due soon" },
];
const [table] = buildView({ report_type: "a.b", display_hint: "table", payload: { deals } }).blocks;

test.each<[string, number[], string?]>([
  ["$48,000", [0, 2]],
  ["$48,000.00", [0]],
  ['"$48,000"', [0]],
  ["$1,204.50", [1]],
  ["1204.5", [1]],
  ["14 Dec 2026", [0]],
  ["14 Dec 2026", [0, 2], "America/New_York"],
  ["Dec 15, 2026", [2]],
  ["15 Dec 2026, 03:00", [2]],
  ["dec 2026", [0, 1, 2]],
  ["2026-12-21", [1]],
  ["yes", [0]],
  ["café", [2]],
  ["past due", [0, 1, 2]],
  ['"past due"', [0]],
  ['"account 1"', [0]],
  ['"account 1', [0, 1]],
  ["a c o u n t 1 0 2 6 d e p s ac cc co missing", []],
  ["(.*", []],
])("the filter %s keeps rows %j", (search, kept, timezone) => {
  const matches = matcher(search);
  const found = table.rows.flatMap((row, at) => (matches(textOfRow(table.columns, row, timezone)) ? at : []));
  expect(found).toEqual(kept);
});
