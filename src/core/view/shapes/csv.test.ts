import { expect, test } from "vitest";
import { outline } from "#test/views";
import { buildView } from "@/core/view/build";

const blocksOf = (leads: string) =>
  buildView({ report_type: "a.b", display_hint: null, payload: { leads } }).blocks;

test.each([
  'company,deal size\n"Alder, Inc",91\nBirch,84',
  '"company","deal size"\r\n"Alder, Inc","91"\r\n"Birch","84"\r\n\r\n',
  "company;deal size\nAlder, Inc;91\nBirch;84",
  "company\tdeal size\nAlder, Inc\t91\nBirch\t84",
  '```csv\ncompany,deal size\n"Alder, Inc",91\nBirch,84\n```',
])("%j is a table", (text) => {
  expect(blocksOf(text).map(outline)).toEqual([
    "table <Leads> (Company:text, Deal size:number) [['Alder, Inc','91'],['Birch','84']]",
  ]);
});

test.each([
  "Hello, Mia\nThanks, 5",
  "We sold 1,200 units\nand lost 3,400",
  "name,score\nAlder,91,extra\nBirch",
  'name,score\n"Alder,91',
  "add(a,b)\nadd(1,2)",
  "4.0K\t./a\n8.0K\t./b",
  "name,score\n",
])("%j stays text", (text) => {
  expect(blocksOf(text).map(({ kind }) => kind)).not.toContain("table");
});
