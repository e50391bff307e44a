import { expect, test } from "vitest";
import { metricColumns } from "./columns";

test("cents of no currency stand apart where there are two currencies", () => {
  const rows = ["cents", "$", "€"].map((unit) => ({
    id: unit,
    sparks: [{ field: "cost", label: "Cost", unit, values: [5] }],
  }));
  expect(metricColumns(rows as never).map(({ name }) => name)).toEqual([
    "Cost (cents)",
    "Cost ($)",
    "Cost (€)",
  ]);
});
