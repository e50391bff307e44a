import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import type { Column } from "@/core/view/blocks";
import { Cell } from "./cell";

const html = (value: string, type: Column["type"] = "text") =>
  renderToStaticMarkup(<Cell column={{ key: "a", label: "A", type, unit: null }} value={value} />);

test("a sentence in a cell shows its code and bold, and its HTML as text", () => {
  expect(html("Use `<b>`, **not this**.")).toMatch(
    /^<bdi>Use <code[^>]*>&lt;b&gt;<\/code>, <strong[^>]*>not this<\/strong>\.<\/bdi>$/,
  );
});

test.each(["2**3**4", "**/node_modules/**", "src/**/*.ts", "a`b`c", "**** 4242"])(
  "%s stays as sent",
  (text) => {
    expect(html(text)).toBe(`<bdi>${text}</bdi>`);
  },
);

test("only a badge that names trouble has a colour", () => {
  expect(html("FAILED", "badge")).toContain("text-danger");
  expect(html("degraded", "badge")).toContain("text-warning");
  expect(html("high", "badge")).toContain("text-muted");
});
