import { expect, test } from "vitest";
import { compareReports } from "@/core/changes/compare";

const report = (umsatz: string) => ({ report_type: "a.b", display_hint: null, payload: { umsatz } });

test.each([
  [
    ["0,75", "1,250"],
    [0.75, 1.25],
  ],
  [
    ["980,50", "12.400"],
    [980.5, 12400],
  ],
  [
    ["980,50", "12.400", "13.100"],
    [12400, 13100],
  ],
])("a comparison reads the last two of %j as the trend does", (texts, [before, after]) => {
  const [last, previous, ...earlier] = texts.map(report).reverse();
  expect(compareReports(previous, last, { earlier })).toMatchObject({
    metrics: [{ before, after }],
    facts: [],
  });
});
