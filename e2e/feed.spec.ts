import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "playwright/test";
import { aReport, examples } from "#test/examples";
import { fileMany, openReport, rows, visit } from "./feed-page";
import { expect, test } from "./fixtures";
import { accounts } from "./report-page";

async function choose(page: Page, filter: string, choice: string) {
  await page.getByRole("search").getByRole("button", { name: filter, exact: true }).click();
  await page.getByRole("option", { name: choice }).click();
}

test("filters narrow the feed, live in the URL, and undo with Back", async ({ page, admin, scout }) => {
  const ops = await admin.agent("ops");
  await scout.api.reports.create.mutate(aReport({ title: "Leads", report_type: "sales.leads" }));
  await ops.api.reports.create.mutate(aReport({ title: "Costs", report_type: "ops.costs" }));
  await ops.api.reports.create.mutate(aReport({ title: "Disks", report_type: "ops.disks", status: "error" }));
  await visit(page, "/reports");

  await choose(page, "Agent", "scout");
  await expect(rows(page)).toHaveText([/Leads/]);
  await page.getByRole("button", { name: "Clear agent" }).click();
  await choose(page, "Type", "ops.*");
  await expect(rows(page)).toHaveText([/Disks/, /Costs/]);
  await choose(page, "Status", "Error");
  await expect(page).toHaveURL("/reports?report_type=ops.*&status=error");
  await page.reload();
  await expect(rows(page)).toHaveText([/Disks/]);
  await page.goBack();
  await expect(rows(page)).toHaveText([/Disks/, /Costs/]);

  await page.getByRole("button", { name: "Time" }).click();
  await page.getByLabel("To", { exact: true }).fill("2020-01-31");
  await expect(page).toHaveURL(/until=2020-02-01T08:00/);
  await expect(page.getByRole("button", { name: "Time: To 31 Jan 2020" })).toBeVisible();
  await expect(page.getByText("No reports match")).toBeVisible();
  await page.getByRole("option", { name: "Past hour" }).click();
  await expect(rows(page)).toHaveText([/Disks/, /Costs/]);
});

test("a filter that cannot be read says why, and can be cleared", async ({ page, scout }) => {
  await fileMany(scout, 1);
  await visit(page, "/reports?since=whenever");
  await expect(page.getByRole("main").getByRole("alert")).toContainText('since "whenever"');
  await page.getByRole("button", { name: "Clear time" }).click();
  await expect(rows(page)).toHaveCount(1);
});

test("a search marks its passage, and opens a big table at the matching row", async ({ page, scout }) => {
  const payload = accounts(3000).with(2500, { name: "Café Müller", revenue: "$1", plan: "free" });
  await scout.api.reports.createMany.mutate({ reports: [aReport({ payload }), examples.health] });
  await visit(page, "/reports");
  await page.keyboard.press("/");
  await page.keyboard.type("muller");
  await expect(rows(page).locator("mark")).toHaveText(["Müller"]);
  await expect(rows(page)).toHaveCount(1);
  await rows(page).click();
  await expect(openReport(page).locator("tbody tr")).toHaveText([/Café Müller/]);
});

test("the keyboard moves through the feed, and opens and closes reports", async ({ page, scout }) => {
  await fileMany(scout, 3);
  await visit(page, "/reports");
  for (const key of ["j", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(openReport(page).getByRole("article", { name: "Run 2." })).toBeVisible();
  await page.keyboard.press("k");
  await expect(openReport(page).getByRole("article", { name: "Run 3." })).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(openReport(page)).toBeHidden();
  await expect(rows(page).first()).toBeFocused();
});

test("scrolling reaches the oldest report", async ({ page, scout }) => {
  await fileMany(scout, 120);
  await visit(page, "/reports");
  for (const count of [50, 100]) {
    await expect(rows(page)).toHaveCount(count);
    await rows(page).last().scrollIntoViewIfNeeded();
  }
  await expect(rows(page)).toHaveCount(120);
  await expect(rows(page).last()).toContainText("Run 1.");
});

test("on a phone a report takes the screen, and Back returns to the same row", async ({ page, scout }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await scout.api.reports.create.mutate(examples.leads);
  await fileMany(scout, 20);
  await visit(page, "/reports");
  await rows(page).last().click();
  await expect(openReport(page).getByRole("heading", { name: examples.leads.title })).toBeInViewport();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await page.goBack();
  await expect(rows(page).last()).toBeInViewport();
});

test("the palette finds pages, agents and passages", async ({ page, scout }) => {
  await scout.api.reports.createMany.mutate({ reports: Object.values(examples) });
  await visit(page, "/reports");
  const find = async (text: string) => {
    await page.keyboard.press("ControlOrMeta+k");
    await page.getByRole("dialog").getByRole("combobox").fill(text);
  };
  const selected = page.getByRole("option", { selected: true });

  await find("refund");
  await expect(selected.locator("mark")).toHaveText("refund");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/\/reports\/.+\?search=refund/);

  await find("scou");
  await expect(selected).toHaveText("scout");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL("/agents/scout");

  await find("agents");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL("/agents");
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`the feed and the agents' pages pass axe in ${colorScheme}`, async ({ page, scout }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    const { receipts } = await scout.api.reports.createMany.mutate({ reports: Object.values(examples) });
    const paths = [`/reports?report=${receipts[0]?.report_id}`, "/agents", "/agents/scout?tab=sharing"];
    for (const path of paths) {
      await visit(page, path);
      expect((await new AxeBuilder({ page }).analyze()).violations, path).toEqual([]);
    }
  });
}
