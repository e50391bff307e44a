import { expect, test } from "vitest";
import type { Json } from "@/core/json/value";
import { buildView } from "./build";
import { previewOf } from "./preview";

const preview = (payload: Json) => previewOf(buildView({ report_type: "a.b", display_hint: null, payload }));

const TABLE = "| Team | Deals |\n|:--|--:|\n| **Sales** | 4 |\n| A \\| B | 2 |\n| Ops | 0 |\n| Legal | 1 |";

test.each([
  TABLE,
  `**Deals**\n\n${TABLE}`,
  `# Brief\r\n\r\n${TABLE.replaceAll("\n", "\r\n")}\r\n\r\nMore text.`,
])("markdown that opens with a table is previewed as one", (markdown) => {
  expect(preview({ markdown })).toMatchObject({
    table: {
      columns: [{ label: "Team" }, { label: "Deals", type: "number" }],
      rows: [
        ["Sales", "4"],
        ["A | B", "2"],
        ["Ops", "0"],
      ],
      row_count: 4,
    },
  });
});

test("markdown that opens with prose is previewed without its tables", () => {
  expect(preview({ markdown: `**One** decision.\n\n${TABLE}\n\n- Reply by five` })).toEqual({
    text: "One decision.\nReply by five",
  });
});

test("a tile says what it lies under, unless that says nothing", () => {
  const { tiles } = preview({ metrics: { errors: 1 }, revenue: { current: 5, previous: 4 } });
  expect(tiles?.map(({ label }) => label)).toEqual(["Errors", "Revenue › Current", "Revenue › Previous"]);
});

test("numbers by date are previewed from the latest, in their key's unit", () => {
  const revenue_usd = { "2026-12-01": 1, "2026-12-02": 2, "2026-12-03": 3, "2026-12-04": 4 };
  const { table } = preview({ revenue_usd });
  expect(table?.rows.map(([, value]) => value)).toEqual([4, 3, 2]);
  expect(table?.columns[1].unit).toBe("$");
});

test("a diff keeps its signs", () => {
  const diff = "@@ -1 +1 @@\n- old\n+ new";
  expect(preview({ diff })).toEqual({ text: diff });
});

test("a preview shows no link's source, terminal code or escape", () => {
  const link = `[Open](https://docs.example/${"a".repeat(200)})`;
  expect(preview([{ link, result: "\u001b[32mok\u001b[0m" }]).table?.rows[0]).toEqual(
    expect.arrayContaining(["Open", "ok"]),
  );
  expect(preview({ city: "Z\\u00fcrich" })).toEqual({ text: "City: Zürich" });
});

test("a preview does not repeat the title that it is shown under", () => {
  const view = buildView({ report_type: "a.b", display_hint: null, payload: "# Brief\n\nAll is well." });
  expect(previewOf(view, "Brief").text).toBe("All is well.");
  expect(previewOf(view, "Monday").text).toBe("Brief\nAll is well.");
});
