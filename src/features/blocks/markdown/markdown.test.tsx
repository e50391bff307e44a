import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { Markdown } from "./markdown";

const html = (text: string) => renderToStaticMarkup(<Markdown text={text} />);

test.each(["From ~5 to ~8 seats", "From $5 to $8 a seat", "user_id and order_id"])(
  "%j stays text",
  (text) => {
    expect(html(text)).toBe(`<p>${text}</p>`);
  },
);

test("HTML is shown as the text that it is", () => {
  expect(html("Uses <b>bold</b>")).toBe("<p>Uses &lt;b&gt;bold&lt;/b&gt;</p>");
  expect(html("<script>alert(1)</script>")).toBe("&lt;script&gt;alert(1)&lt;/script&gt;");
});

test("a line break is kept, in a paragraph and in a table's cell", () => {
  expect(html("one\ntwo")).toContain("one<br/>");
  expect(html("| a |\n|---|\n| one<br>two |")).toContain("one<br/>");
});

test.each(["javascript:alert(1)", "JaVaScRiPt:alert(1)", "data:text/html,hi", "/settings", "//example.com"])(
  "a link to %s is only its words",
  (address) => expect(html(`[words](${address})`)).toBe("<p>words</p>"),
);

test("an image becomes a link, and is not loaded", () => {
  const page = html("![Signups](https://example.com/chart.png)");
  expect(page).toContain('<a href="https://example.com/chart.png"');
  expect(page).not.toMatch(/<img|<link/);
});
