import { parse } from "csv-parse/sync";
import excel from "exceljs";
import fc from "fast-check";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import Markdown from "react-markdown";
import remarkGfm from "remark-gfm";
import { expect, test } from "vitest";
import { aReport } from "#test/examples";
import { team } from "#test/server";
import { buildView } from "@/core/view/build";
import { meaningOf } from "@/core/view/shapes/keys";
import { KpiBlock } from "@/features/blocks/kpi-block";
import { BlockScopeContext } from "@/features/blocks/scope";
import { EventItem } from "@/features/blocks/timeline/event-item";
import { Cell } from "@/features/blocks/values/cell";
import { decimalsOf } from "@/features/blocks/values/decimals";
import { FieldValue } from "@/features/blocks/values/field-value";
import { KINDS, type Sent } from "./sent-values";

type Fields = Record<string, Sent>;

const KEYS = Object.keys(KINDS);
const records = fc.array(fc.record(KINDS, { noNullPrototype: true }), { minLength: 1, maxLength: 4 });
const plain = (fields: Fields) => Object.fromEntries(KEYS.map((key) => [key, fields[key].value]));
const labelOf = (key: string) => meaningOf(key).measure?.label ?? meaningOf(key).label;

/** The same values as a table, as tiles and facts, and as the details of an event. */
const payloadOf = (rows: Fields[]) => ({
  ...plain(rows[0]),
  things: rows.map(plain),
  events: [{ ts: "2026-12-21", label: "Checked", ...plain(rows[0]) }],
});

const ENTITIES = { "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#x27;": "'", "&amp;": "&" };
const textIn = (html: string) => html.replace(/<[^>]*>/g, "").replace(/&[#\w]+;/g, (name) => ENTITIES[name]);
const contents = (html: string, tag: string) =>
  [...html.matchAll(new RegExp(`<${tag}\\b[^>]*>(.*?)</${tag}>`, "gs"))].map(([, inner]) => inner);
const render = (component, props) =>
  renderToStaticMarkup(
    createElement(
      BlockScopeContext,
      { value: { reportId: "r", printing: false } },
      createElement(component, props),
    ),
  );
const figureIn = (text: string) => Number(text.replace(/[$,≈]| ms$/g, "")) + 0;

function expectOnPage(html: string, { value, time, isWorded }: Sent) {
  const text = textIn(html);
  if (isWorded) return expect(Date.parse(`${text} UTC`), text).toBe(time);
  if (typeof value === "string") return expect(text).toBe(value);
  if (!text.startsWith("≈")) return expect(figureIn(text), text).toBe(value);
  // A tile abbreviates a figure that does not fit, to four digits. Either way, the whole value is a tap away.
  const power = { M: "e6", B: "e9", T: "e12" }[/[MBT]/.exec(text)?.[0]];
  const error = Math.abs(figureIn(text.replace(/[MBT]/, power)) - value);
  expect(error, text).toBeLessThanOrEqual(Math.abs(value) * (power ? 5e-4 : 1e-5));
  expect(figureIn(/<button[^>]* title="([^"]*)"/.exec(html)?.[1] ?? ""), html).toBe(value);
}

function expectInText(text: string, { value, time }: Sent) {
  if (typeof value === "string") return expect(text).toBe(value);
  expect(text.endsWith("Z") ? Date.parse(text) : figureIn(text), text).toBe(
    text.endsWith("Z") ? time : value,
  );
}

function expectInWorkbook(cell: unknown, sent: Sent) {
  if (cell instanceof Date) expect(Math.abs(+cell - sent.time)).toBeLessThanOrEqual(1);
  else if (typeof cell === "string") expectInText(cell, sent);
  else expect(cell).toBe(sent.number ?? sent.value);
}

test("every cell, tile, fact and event on the page reads back as what was sent", () => {
  fc.assert(
    fc.property(records, (rows) => {
      const { blocks } = buildView({ report_type: "a.b", display_hint: null, payload: payloadOf(rows) });
      const { table, kpi, facts, timeline } = Object.fromEntries(blocks.map((block) => [block.kind, block]));

      for (const [at, column] of table.columns.entries()) {
        const decimals = decimalsOf(table.rows, at, column.unit);
        table.rows.forEach((row, index) =>
          expectOnPage(render(Cell, { column, value: row[at], row, decimals }), rows[index][KEYS[at]]),
        );
      }

      const tiles = contents(render(KpiBlock, { block: kpi }), "dd");
      const fields = new Map([
        ...kpi.tiles.map(({ label }, at) => [label, tiles[at]]),
        ...facts.items.map((fact) => [fact.label, render(FieldValue, fact)]),
      ]);
      const details = contents(render(EventItem, { event: timeline.events[0] }), "dd");
      for (const [at, key] of KEYS.entries()) {
        expectOnPage(fields.get(labelOf(key)), rows[0][key]);
        expectOnPage(details[at], rows[0][key]);
      }
    }),
    { seed: 1, numRuns: 150 },
  );
});

test("every value in each export reads back as what was sent", async () => {
  const { scout } = await team();
  await fc.assert(
    fc.asyncProperty(records, async (rows) => {
      const payload = payloadOf(rows);
      const { report_id } = await scout.api.reports.create.mutate(aReport({ payload }));
      const download = (query: string) => scout.rest("GET", `/reports/${report_id}/export?format=${query}`);
      const csv = async (block: string) =>
        parse((await download(`csv&block=${block}`)).text, { bom: true, from_line: 2 }).map((row) =>
          row.map((field) => field.replace(/^'/, "")),
        );
      const xlsx = async (block: string) => {
        const { worksheets } = await new excel.Workbook().xlsx.load(
          (await download(`xlsx&block=${block}`)).bytes,
        );
        return worksheets[0]
          .getSheetValues()
          .slice(2)
          .map((row) => row.slice(1));
      };
      const expectRows = (found: unknown[][], check, sent = rows) =>
        sent.forEach((fields, index) => KEYS.forEach((key, at) => check(found[index][at], fields[key])));
      const inKeyOrder = (pairs: unknown[][]) => [KEYS.map((key) => new Map(pairs).get(labelOf(key)))];

      expect((await download("json")).body.payload).toEqual(payload);

      for (const [read, check] of [
        [csv, expectInText],
        [xlsx, expectInWorkbook],
      ]) {
        expectRows(await read("things"), check);
        expectRows(
          (await read("events")).map((row) => row.slice(2)),
          check,
          [rows[0]],
        );
        // A tile's row is its label, its number, its unit, and its text if it came as text.
        const tiles = (await read("kpi")).map(([label, value, , text]) => [
          label,
          (read === csv && text) || value,
        ]);
        const numbers = (cell, sent) =>
          check(
            cell,
            String(sent.value).endsWith("%") && read === xlsx ? { number: parseFloat(sent.value) } : sent,
          );
        expectRows(inKeyOrder([...tiles, ...(await read("facts"))]), numbers, [rows[0]]);
      }

      const html = render(Markdown, { remarkPlugins: [remarkGfm], children: (await download("md")).text });
      expectRows(
        contents(html, "tr")
          .slice(1)
          .map((row) => contents(row, "td").map(textIn)),
        expectInText,
      );
      const [fields, details] = html.split("<h2>Events</h2>").map((part) =>
        contents(part.replace(/<li><strong>2026.*/, ""), "li").map((item) =>
          textIn(item)
            .trim()
            .split(/: (.*)/s, 2),
        ),
      );
      expectRows(inKeyOrder(fields), expectInText, [rows[0]]);
      expectRows([details.map(([, text]) => text)], expectInText, [rows[0]]);
    }),
    { seed: 1, numRuns: 12, endOnFailure: true },
  );
});
