import { expect, test } from "vitest";
import { outline } from "#test/views";
import { buildView } from "@/core/view/build";
import { gridOfCsv } from "./csv";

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

test.for([
  ["mixed line ends", "name,score,note\r\nAlder,91,\nBirch,72,new\r\n"],
  ["a line of spaces", "name,score,note\nAlder,91,\n  \nBirch,72,new"],
  ["padded cells", "name ,score ,note\nAlder , 91,\n Birch,72 ,new"],
  ["empty rows", "name,score,note\nAlder,91,\n,,\nBirch,72,new\n,,"],
  ["tabs around an empty cell", "name\tscore\tnote\nAlder\t91\t\nBirch\t72\tnew"],
] as const)("CSV with %s reads as clean CSV does", ([, text]) => {
  expect(gridOfCsv(text)).toMatchObject({
    headings: [{ key: "name" }, { key: "score" }, { key: "note" }],
    rows: [
      ["Alder", "91", ""],
      ["Birch", "72", "new"],
    ],
  });
});

test("an empty cell between tabs keeps its column", () => {
  expect(gridOfCsv("name\tzone\tscore\nAlder\t\t91\nBirch\teu\t72")?.rows[0]).toEqual(["Alder", "", "91"]);
});
