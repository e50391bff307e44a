import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { InlineText } from "./inline-text";

/** The markup, with no attribute but a link's address. */
const html = (text: string, props = {}) =>
  renderToStaticMarkup(<InlineText text={text} {...props} />).replace(
    / (?!href)\w+="[^"]*"|<\/?bdi[^>]*>/g,
    "",
  );

test.each([
  ["[Open](https://docs.example/a_(b))", '<a href="https://docs.example/a_(b)">Open</a>'],
  ["See **[PR 4](https://x.example/4)**.", 'See <strong><a href="https://x.example/4">PR 4</a></strong>.'],
  ["Down (see https://x.example/s).", 'Down (see <a href="https://x.example/s">https://x.example/s</a>).'],
  ["[Open](javascript:alert(1))", "[Open](javascript:alert(1))"],
  ["課題は**「在庫」**です", "課題は<strong>「在庫」</strong>です"],
  ["2**3**4 in src/**/a/**", "2**3**4 in src/**/a/**"],
  ["\u001b[31mfailed\u001b[0m", "failed"],
  ["Caf\\u00e9 and `\\u00e9`", "Café and <code>\\u00e9</code>"],
  ["Error: **x** y\\n    at run (a.js:1:2)", "Error: **x** y\n    at run (a.js:1:2)"],
])("%j is shown as %j", (text, markup) => expect(html(text)).toBe(markup));

test("inside a link, a link is only its words", () => {
  expect(html("[Open](https://docs.example)", { linked: false })).toBe("Open");
});

test("a log keeps its escapes", () => {
  expect(html("bad byte \\u00e9", { printed: true })).toBe("bad byte \\u00e9");
});
