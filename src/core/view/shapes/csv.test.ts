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
  "Here is what I found, in short.\nAlder is up, Birch is down.\nCedar is flat, as ever.",
  "Notes\nMonday, 3 calls\nTuesday, 4 calls\nWednesday, 5 calls",
])("%j stays text", (text) => {
  expect(blocksOf(text).map(({ kind }) => kind)).not.toContain("table");
});

test.for([
  ["mixed line ends", "name,score,note\r\nAlder,91,\nBirch,72,new\r\n"],
  ["a line of spaces", "name,score,note\nAlder,91,\n  \nBirch,72,new"],
  ["padded cells", "name ,score ,note\nAlder , 91,\n Birch,72 ,new"],
  ["empty rows", "name,score,note\nAlder,91,\n,,\nBirch,72,new\n,,"],
  ["spaces after commas", "name, score, note\nAlder, 91,\nBirch, 72, new"],
  ["a sep= line", "sep=|\nname|score|note\nAlder|91|\nBirch|72|new"],
  ["a title above it", "Leads, by score,,\n\nname,score,note\nAlder,91,\nBirch,72,new"],
  ["a delimiter at the end of each line", "name,score,note,\nAlder,91,,\nBirch,72,new,"],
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

test.each([
  [
    "Open invoices, December\n\ncustomer, due, amount\nAlder, 2026-12-30, 4800.50\nBirch, 2027-01-14, 950.25\n",
    "table <Open invoices, December> (Customer:text, Due:date, Amount:number)",
  ],
  ["sep=;\nkunde;betrag\nAlder;4800,50\nBirch;950,25\n", "table <Leads> (Kunde:text, Betrag:number)"],
  ["region,2025,2026\nEU,1,2\nUS,3,4", "table <Leads> (Region:text, 2025:number, 2026:number)"],
  ["name, city\nAnn, Kiel\nBo, Ulm", "table <Leads> (Name:text, City:text)"],
])("%j is %s", (text, start) => {
  expect(blocksOf(text).map(outline)).toEqual([expect.stringContaining(start)]);
});
