import { readFileSync } from "node:fs";
import { expect, test, type Page } from "playwright/test";
import type { Json } from "@/core/json/value";
import { launch } from "./fixtures";
import { column, openReport } from "./report-page";

/** A payload as a tool or a model sends it, and what its reader should get. Strings are case-insensitive patterns. */
interface Case {
  name: string;
  payload: Json;
  expect: {
    /** Readable at 1440 px with no click or sideways scroll. */
    in_sight?: string[];
    /** Readable in the same way at 390 px. */
    on_phone?: string[];
    on_screen?: string[];
    not_on_screen?: string[];
    kinds?: string[];
    status?: string;
    metrics?: number[];
    not_metrics?: number[];
    metric_count?: number;
    column_types?: Record<string, string>;
    first_table_rows?: number;
    sorted?: { by: string; order: string[] };
  };
}

const cases: Case[] = JSON.parse(readFileSync("test/fixtures/cases.json", "utf8"));
const pattern = (source: string) => new RegExp(source, "i");

// One server takes every case, each as a series of its own.
let app: Awaited<ReturnType<typeof launch>>;
let admin: Awaited<ReturnType<typeof app.redeem>>;
let agent: Awaited<ReturnType<typeof admin.agent>>;
let page: Page;

test.beforeAll(async ({ browser }) => {
  app = await launch({});
  admin = await app.redeem(app.setupUrl, "admin@example.com");
  agent = await admin.agent("scout");
  page = await browser.newPage({ baseURL: app.url });
  await admin.use(page);
});
test.afterAll(async () => {
  await page.close();
  await app.stop();
  await app.remove();
});

/** The text of each element that nothing cuts off, at the side or by a limit on its lines. */
function textsInSight(page: Page) {
  return page.locator("article").evaluate((article) => {
    const isWhole = (element: Element) => {
      const box = element.getBoundingClientRect();
      for (
        let around: Element | null = element;
        around && around !== article;
        around = around.parentElement
      ) {
        const { overflowX, webkitLineClamp } = getComputedStyle(around);
        if (overflowX === "visible") continue;
        if (box.right > around.getBoundingClientRect().right + 1) return false;
        if (overflowX === "hidden" && around.scrollWidth > around.clientWidth + 1) return false;
        if (webkitLineClamp !== "none" && around.scrollHeight > around.clientHeight + 1) return false;
      }
      return element.checkVisibility() && box.right <= innerWidth;
    };
    const hasOwnText = (element: Element) => [...element.childNodes].some((node) => node instanceof Text);
    const elements = [...article.querySelectorAll("*")].filter((each) => hasOwnText(each) && isWhole(each));
    return elements.map((element) => element.textContent.trim());
  });
}

async function expectInSight(page: Page, sources: string[]) {
  for (const source of sources)
    await expect.poll(() => textsInSight(page)).toContainEqual(expect.stringMatching(pattern(source)));
}

for (const [at, { name, payload, expect: wanted }] of cases.entries()) {
  test(name, async () => {
    await page.setViewportSize({ width: 1440, height: 900 });
    const id = await openReport(page, agent, { report_type: `team.case_${at}`, title: "A report", payload });
    const report = await admin.api.reports.summary.query({ id });
    const { blocks } = await admin.api.views.get.query({ id });
    const table = blocks.find((block) => block.kind === "table");

    if (wanted.status) expect(report.status).toBe(wanted.status);
    for (const kind of wanted.kinds ?? []) expect(blocks.map((block) => block.kind)).toContain(kind);
    if (wanted.first_table_rows) expect(table?.row_count).toBe(wanted.first_table_rows);
    for (const [key, type] of Object.entries(wanted.column_types ?? {}))
      expect(table?.columns.find((each) => pattern(`^${key}$`).test(each.key))?.type).toBe(type);

    if (wanted.metrics || wanted.not_metrics || wanted.metric_count) {
      const { metrics } = await admin.api.series.trend.query({ id: report.series_id });
      const values = metrics.map(({ points }) => points.at(-1)?.value);
      for (const value of wanted.metrics ?? []) expect(values).toContain(value);
      for (const value of wanted.not_metrics ?? []) expect(values).not.toContain(value);
      if (wanted.metric_count) expect(values).toHaveLength(wanted.metric_count);
    }

    const text = () => page.locator("article").innerText();
    await expectInSight(page, wanted.in_sight ?? []);
    for (const source of wanted.on_screen ?? []) await expect.poll(text).toMatch(pattern(source));
    for (const source of wanted.not_on_screen ?? []) await expect.poll(text).not.toMatch(pattern(source));

    if (wanted.sorted) {
      await page.getByRole("columnheader").getByRole("button", { name: wanted.sorted.by }).click();
      await expect(column(page, 0)).toHaveText(wanted.sorted.order);
    }
    await page.setViewportSize({ width: 390, height: 800 });
    await expectInSight(page, wanted.on_phone ?? []);
  });
}
