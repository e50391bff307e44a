import { expect, test } from "vitest";
import { heavyPages } from "#test/reliability/awkward";
import type { Json } from "@/core/json/value";
import { buildView } from "@/core/view/build";
import { firstPages } from "@/core/view/first-page";
import { firstDrawing } from "./first-drawing";

const blocksOf = (payload: unknown) =>
  firstPages(buildView({ report_type: "a.b", display_hint: null, payload: payload as Json }).blocks);

test("an everyday report is drawn whole", () => {
  const blocks = blocksOf({
    errors: 3,
    summary: "## Today\n\nRevenue rose **12%** in the north.\n\n- Costs held\n- Churn fell\n\n".repeat(5),
    leads: Array.from({ length: 30 }, (_, id) => ({ id, name: `Lead ${id}`, score: 90, city: "Leeds" })),
  });
  expect(firstDrawing(blocks)).toEqual({ whole: 3, entries: 0 });
});

test.each(["40 sections of markdown", "50 tables", "thousands of tiles"])(
  "of %s, only the start of the first block is drawn",
  (name) => {
    const { whole, entries } = firstDrawing(blocksOf(heavyPages()[name]));
    expect(whole).toBe(0);
    expect(entries).toBeGreaterThan(20);
  },
);
