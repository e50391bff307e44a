import fc from "fast-check";
import { expect, test } from "vitest";
import type { Json } from "@/core/json/value";
import { findPassage } from "./passage";
import { indexTerms, queryTerms } from "./terms";

function finds(payload: Json, query: string) {
  const stored = indexTerms({ title: "", subject: null, payload });
  const wanted = queryTerms(query);
  return wanted.length > 0 && wanted.every((term) => stored.some((each) => each.startsWith(term)));
}

function marked(payload: Json, query: string) {
  const passage = findPassage(payload, query);
  return passage?.matches.map(({ start, end }) => passage.text.slice(start, end));
}

test.each([
  ["Café Zürich opened", "cafe ZUR", ["Café", "Zür"]],
  ["Große Straße in Łódź", "strasse lodz", ["Straße", "Łódź"]],
  ["İSTANBUL ofisi", "istanbul", ["İSTANBUL"]],
  ["本周新增三个客户线索", "客户线索", ["客户线索"]],
  ["本周新增三个客户线索", "索", ["索"]],
  ["東京のｻｰﾊﾞｰが停止", "サーバー", ["ｻｰﾊﾞｰ"]],
  ["新しいAPIキー", "api", ["API"]],
  ["고객지원팀이 응답했다", "지원", ["지원"]],
  ["ลูกค้าใหม่สามราย", "ใหม่", ["ใหม่"]],
  ["وصل التَّقْرِير اليوم", "تقرير", ["تَّقْرِير"]],
  ["تقرير أحمد", "التقرير احمد", ["تقرير", "أحمد"]],
  [
    "write to Jo.Lee+ops@mail.example.com.",
    "jo.lee+ops@mail.example.com",
    ["Jo.Lee", "ops@mail.example.com"],
  ],
  ["write to jo@mail.example.com", "example.com", ["example.com"]],
  ["revenue was $1,204.50", "1204.5", ["1,204.5"]],
  ["\u001b[31mfailed\u001b[0m to load", "failed", ["failed"]],
  ["2026-12-14T09:30:00Z", "14 december", ["14 Dec"]],
  ["it is past due, and past", '"past due"', ["past due"]],
  ["tickets 101,102,103", "102", ["102"]],
  ["first\\nsecond caf\\u00e9", "second cafe", ["second", "café"]],
  ["this or that, near here", '"this" OR (that) NEAR* -here', ["this", "or", "that", "near", "here"]],
])("%s is found by %s", (text, query, highlighted) => {
  expect(finds({ text }, query)).toBe(true);
  expect(marked({ text }, query)).toEqual(highlighted);
});

test.each([
  ["concatenate", "cat"],
  ["ana@example.com and bo@example.org", "ana@example.org"],
  ["户外的客人", "客户"],
  ["99 of 2", "99.2"],
  ["anything", '"*"'],
])("%s is not found by %s", (text, query) => {
  expect(finds({ text }, query)).toBe(false);
});

test("keys and numbers are found, and a hit in a table shows its row", () => {
  const payload = {
    leads: [
      { company: "Northwind", deal_size: 4200 },
      { company: "Contoso", deal_size: 90 },
    ],
  };
  expect(finds(payload, "deal size 4200")).toBe(true);
  expect(findPassage(payload, "contoso")?.text).toBe("company: Contoso · deal size: 90");
  expect(findPassage(payload, "fabrikam")).toBeNull();
});

test("a passage from a long text is short, plain and holds the match", () => {
  const filler = "Nothing happened here. ".repeat(5000);
  const passage = findPassage({ markdown: `${filler}\n## The **outage** began\n${filler}` }, "outage");
  expect(passage?.text).toMatch(/^….* The outage began .*…$/);
  expect(passage?.text.length).toBeLessThan(200);
});

test("any text gives terms that both databases take verbatim, and is found by itself", () => {
  const word = fc.oneof(fc.string({ unit: "binary" }), fc.string({ maxLength: 200 }), fc.emailAddress());
  fc.assert(
    fc.property(fc.array(word), (words) => {
      const text = words.join(" ");
      for (const term of [
        ...indexTerms({ title: text, subject: null, payload: null }),
        ...queryTerms(text),
      ]) {
        expect(term).toMatch(/^(?![.@])[a-z0-9.@\u0080-\ud7ff\ue000-\u{10ffff}]{1,64}(?<![.@])$/u);
      }
      expect(finds(text, text)).toBe(queryTerms(text).length > 0);
    }),
    { seed: 5, numRuns: 300 },
  );
});

test.each(["a.", "é", "客", "e\u0301\u0323\u0301", "\u0301\u0323", "1,"])(
  "megabytes of %s are indexed",
  (unit) => {
    const terms = indexTerms({ title: "", subject: null, payload: `${unit.repeat(500_000)} needle` });
    expect(terms).toContain("needle");
  },
);
