import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { markdownParts } from "@/core/view/markdown-parts";
import { Markdown } from "./markdown";
import { typeset } from "./typeset";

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

const shown = (text: string) =>
  html(text)
    .replace(/<[^>]+>/g, "")
    .replaceAll("&amp;", "&");

test.each([
  "So $5*2 and $6*3 this month",
  "Then a*b + c*d, 2**3 + 4**5 and 5*(x+1)*2",
  "Lint src/**/*.ts and lib/*.js, not test/*.js",
  "Run */5 * * * * and 0 */2 * * *, at 2*-3*.5",
  String.raw`Match \d+\.\d+ in C:\Program Files\_x\.y`,
  "Both count(*) and sum(*) fail in __init__.py",
  String.raw`Saved to C:\Users\_ops\.config\#1 and \\nas\share`,
  "See https://example.com/?$filter=a*b&$top=c*d for more",
  String.raw`Broken \(\frac{a}{\_b\) and $\{x\}_1 * y_2 * z$`,
])("every character of %s is shown", (text) => {
  expect(html(text)).not.toMatch(/<em|<strong/);
  expect(shown(text)).toBe(text);
});

test.each([
  ["課題は**「在庫」**と**「配送」**です。", "<strong>「在庫」</strong>と<strong>「配送」</strong>"],
  ["**重要：**请确认", "<strong>重要：</strong>请确认"],
  [
    "**$5*2** and *this*, **in**/**out**",
    "<strong>$5*2</strong> and <em>this</em>, <strong>in</strong>/<strong>out</strong>",
  ],
  [String.raw`Saved to **C:\temp\a.txt**`, String.raw`<strong>C:\temp\a.txt</strong>`],
  ["    x = $a$ * 2*3", "<code>x = $a$ * 2*3\n</code>"],
  ["\u001b[32mok\u001b[0m", "<p>ok</p>"],
  ["```\n\u001b[32mok\u001b[0m\u001b[2K\n```", "<code>ok\n</code>"],
])("%j has its markup", (text, markup) => expect(html(text)).toContain(markup));

test("each number of a citation links to its own source", () => {
  const page = html("Up[1][2], down [2, 3], [words][1].\n\n[1]: https://a.example\n[2]: https://b.example");
  const links = [...page.matchAll(/href="https:..(\w)[^>]+>([^<]+)/g)].map(
    ([, host, words]) => `${words} ${host}`,
  );
  expect(links).toEqual(["[1] a", "[2] b", "2 b", "words a"]);
});

test("a footnote that nothing refers to is still shown", () => {
  expect(shown("Text.\n\n[^a]: Unaudited.")).toContain("Unaudited.");
});

test("footnotes and reference links work in every part of a long text, and each footnote is listed once", () => {
  const filler = "Demand held steady.\n\n".repeat(700);
  const claim = "Revenue rose[^1], per [the filing][F].\n\n";
  const parts = markdownParts(
    `${claim}${filler}${claim}${filler}[^1]: Unaudited, see [g].\n\n[f]: https://f.example\n[g]: https://g.example\n`,
  );
  const page = parts.map(html).join("");
  expect(parts.length).toBeGreaterThan(2);
  expect(page.match(/aria-label="Footnote 1"/g)).toHaveLength(2);
  expect(page.match(/href="https:..f.example"/g)).toHaveLength(2);
  expect(page.match(/Unaudited/g)).toHaveLength(1);
  expect(page).not.toContain("[");
  expect(renderToStaticMarkup(<Markdown text={parts[0]} footnote="1" />)).toMatch(
    /^<p>Unaudited, see <a href="https:..g.example"/,
  );
});

test.each([
  String.raw`\href{javascript:alert(1)}{x}`,
  String.raw`\includegraphics{https://example.com/a.png}`,
  String.raw`\text{<img src=x onerror=alert(1)>}`,
])("%s makes no link, image or tag", (tex) => {
  expect(typeset(tex, false)).not.toMatch(/<a |<img/);
});

test.each([
  String.raw`\frac{a`,
  String.raw`\def\a{xx}\a`,
  String.raw`\begin{alignedat}{99999999}a\end{alignedat}`,
])("%s is not typeset", (tex) => expect(typeset(tex, true)).toBeNull());

test("text that would cost too much to parse is shown whole, as it was written", () => {
  const text = `${"- ".repeat(3000)}a`;
  expect(html(text)).toBe(`<p class="whitespace-pre-wrap">${text}</p>`);
});
