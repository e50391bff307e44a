import { expect, test } from "vitest";
import { heavyPages } from "#test/reliability/awkward";
import type { Json } from "@/core/json/value";
import { buildView } from "@/core/view/build";
import { firstPages } from "@/core/view/first-page";
import { firstDrawing } from "./first-drawing";

const pages = heavyPages();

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
    const { whole, entries } = firstDrawing(blocksOf(pages[name]));
    expect(whole).toBe(0);
    expect(entries).toBeGreaterThan(20);
  },
);

test("a report's many charts share their points, and keep both ends", () => {
  const plots = blocksOf(pages["50 tables with charts"]).flatMap((block) =>
    "plot" in block && block.plot ? block.plot : [],
  );
  expect(plots.length).toBeGreaterThanOrEqual(50);
  expect(plots.flatMap(({ points }) => points).length).toBeLessThanOrEqual(3600);
  expect(plots[0]?.thinned).toBe(true);
  expect([plots[0]?.points[0]?.values[0], plots[0]?.points.at(-1)?.values[0]]).toEqual([0, 3594]);
}, 60_000);
