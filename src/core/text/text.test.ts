import fc from "fast-check";
import { expect, test } from "vitest";
import type { Json } from "@/core/json/value";
import { buildView } from "@/core/view/build";
import { openingTable, plainStart } from "@/core/view/markdown-start";
import { splitAtCode } from "./code";
import { withUnicodeDecoded } from "./escapes";
import { replaceVerbatim, texOf } from "./verbatim";

const { raw } = String;

function formulasIn(text: string) {
  const found: string[] = [];
  replaceVerbatim(text, ({ kind, source }) => {
    if (/maths/i.test(kind)) found.push(texOf(source).trim());
    return source;
  });
  return found;
}

function textOf(payload: Json) {
  const { blocks } = buildView({ report_type: "a.b", display_hint: null, payload });
  return blocks.find((block) => block.kind === "markdown")?.text;
}

test.each([
  [raw`Each shop \( i \in \{1,2\} \) and \(n\)`, [raw`i \in \{1,2\}`, "n"]],
  ["\\[\nr = \\frac{n}{t}\n- 1\n\\]", ["r = \\frac{n}{t}\n- 1"]],
  ["$$\na\n=\nb\n$$ and $$E = mc^2$$", ["a\n=\nb", "E = mc^2"]],
  ["At $5 a seat, $x_i$ costs $8 and $2^n$ or $O(n)$", ["x_i", "2^n", "O(n)"]],
  [raw`When $p < 0.05$ and $\alpha$, $|x|$`, ["p < 0.05", raw`\alpha`, "|x|"]],
  [raw`\begin{align}a &= b\end{align}`, [raw`\begin{align}a &= b\end{align}`]],
])("%j holds formulas", (text, formulas) => expect(formulasIn(text)).toEqual(formulas));

test.each([
  "From $5 to $8, or $5-$8, or $5/$8",
  "At $5+ and 8$",
  "US$5 and CA$8, 5$ and 8$, 5 $ or 8 $",
  "**$5** or **$**, ($5) and ($)",
  "| $5 | Cost ($)|",
  "价格$5，成本$也高",
  "Set $HOME/$USER, $A:$B and ${X}${Y}",
  "Rated $$ here and $$$ there",
  raw`Escaped \[draft\] and \[1\] \(see above\), \$5 and x\$`,
  "`$x$` and\n```\n\\(y\\)\n```",
])("%j holds none", (text) => expect(formulasIn(text)).toEqual([]));

test("scanning any text loses none of it", () => {
  const unit = fc.constantFrom(..."$*`\\()[]\n a1_", "```", "C:", "~~~");
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 60 }), (text) => {
      expect(splitAtCode(text).join("")).toBe(text);
      expect(replaceVerbatim(text, ({ source }) => source)).toBe(text);
    }),
    { seed: 3, numRuns: 500 },
  );
});

test("escapes in prose are read", () => {
  expect(textOf({ note: "The caf\\u00e9 in \\u5927\\u962a \\ud83d\\ude00\\nR\\u0026D is open." })).toBe(
    "The café in 大阪 😀\nR&D is open.",
  );
});

test.each([
  "Saved to C:\\ubeef and logs\\2026\\u1234 and CORP\\u12345",
  "Write `\\u00e9` or\n```\n\\u00e9\n```",
  'name = "caf\\u00e9"',
  "Half \\ud83d and \\u0000 and \\u202e",
])("%j keeps its escapes", (text) => expect(withUnicodeDecoded(text)).toBe(text));

test.each<[Json, string]>([
  [{ log: "bad byte \\u00e9\nretrying" }, "```\nbad byte \\u00e9\nretrying\n```"],
  [{ stdout: 'msg="a\\nb" ok' }, '```\nmsg="a\\nb" ok\n```'],
  [{ stdout: "one\\ntwo" }, "```\none\ntwo\n```"],
  [{ code: "print(1)\\n\\u00e9" }, "```\nprint(1)\\n\\u00e9\n```"],
  [{ output: "\\u001b[32mok\\n\\ndone" }, "```\n\u001b[32mok\n\ndone\n```"],
  [{ fix_sql: "SELECT *\nFROM t" }, "```sql\nSELECT *\nFROM t\n```"],
  [{ result: "\u001b[32m*ok*\u001b[0m\ndone" }, "```\n\u001b[32m*ok*\u001b[0m\ndone\n```"],
  [{ model: raw`\(\nu \neq 0\)` }, raw`\(\nu \neq 0\)`],
])("%j is shown as written", (payload, text) => expect(textOf(payload)).toBe(text));

test.each<Json>([
  { citations: ["https://a.example", "https://b.example"] },
  {
    sources: [
      { id: 2, url: "https://b.example" },
      { id: 1, url: "https://a.example" },
    ],
  },
  { references: { "1": "A (https://a.example)", "2": { link: "https://b.example" } } },
  { sources: ["A book", "[B](https://b.example)"] },
])("a citation links to its source in %j", (sources) => {
  const text = textOf({ answer: "Sales rose by half [2], not `x[1]` [7].", ...(sources as object) });
  expect(text).toBe("Sales rose by half [2], not `x[1]` [7].\n\n[2]: <https://b.example>");
});

test("a list of sources shows the numbers that citations use", () => {
  expect(textOf({ sources: ["https://a.example", "https://b.example"] })).toBe(
    "1. https://a.example\n2. https://b.example",
  );
});

test("a citation links to the text's own list of sources", () => {
  expect(textOf("Sales rose [1].\n\n## Sources\n\n1. Filing, https://a.example/k.")).toMatch(
    /\n\[1\]: <https:..a.example.k>$/,
  );
});

test.each([
  [
    "**Paid** $5*2 and 2**3[^1], per [the filing][f].\n\n[f]: https://f.example",
    "Paid $5*2 and 2**3, per the filing.",
  ],
  ["```\n\u001b[32mok\u001b[0m\n```", "ok"],
])("the preview of %j is plain", (text, plain) => expect(plainStart(text, 200)).toBe(plain));

test("the preview of an opening table counts all of its rows", () => {
  const table = openingTable(`# Rows\n| a |\r\n|---|\r\n${"| 1 |\r\n".repeat(50)}\n| other |`, 3);
  expect(table).toMatchObject({ rowCount: 50, grid: { rows: [["1"], ["1"], ["1"]] } });
});
