import type { Page } from "playwright/test";
import { aReport, examples } from "#test/examples";
import { axeFaults } from "./axe";
import { fileMany, openReport, rows, visit } from "./feed-page";
import { expect, test } from "./fixtures";
import { accounts, chooseAction } from "./report-page";

async function choose(page: Page, filter: string, choice: string) {
  await page.getByRole("search").getByRole("button", { name: filter, exact: true }).click();
  await page.getByRole("option", { name: choice }).click();
}

test("filters narrow the feed, live in the URL, and undo with Back @postgres", async ({
  page,
  admin,
  scout,
}) => {
  const ops = await admin.agent("ops");
  await scout.api.reports.create.mutate(aReport({ title: "Leads", report_type: "sales.leads" }));
  await ops.api.reports.create.mutate(aReport({ title: "Costs", report_type: "ops.costs" }));
  await ops.api.reports.create.mutate(aReport({ title: "Disks", report_type: "ops.disks", status: "error" }));
  await visit(page, "/reports");

  await choose(page, "Agent", "scout");
  await expect(rows(page)).toHaveText([/Leads/]);
  await page.getByRole("option", { name: "ops" }).click();
  await expect(page).toHaveURL("/reports?agent_name=scout,ops");
  await expect(rows(page)).toHaveCount(3);
  await page.getByRole("button", { name: "Clear agent" }).click();
  await expect(page.getByRole("button", { name: "Agent", exact: true })).toBeFocused();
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
  await expect(page.getByRole("main").getByRole("alert")).toContainText('The start "whenever"');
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

test("the keyboard goes from a search to a report, scrolls it, and keeps its place after deleting it", async ({
  page,
  scout,
}) => {
  await fileMany(scout, 2, "Long");
  const markdown = "A paragraph.\n\n".repeat(200);
  await scout.api.reports.create.mutate(aReport({ title: "Long read", payload: { markdown } }));
  await fileMany(scout, 2);
  await visit(page, "/reports");
  await page.keyboard.press("/");
  await page.keyboard.type("long");
  await page.keyboard.press("ArrowDown");
  await expect(rows(page).filter({ hasText: "Long read" })).toBeFocused();

  await page.keyboard.press("Enter");
  await expect(openReport(page)).toContainText("A paragraph.");
  await page.keyboard.press("PageDown");
  await expect.poll(() => openReport(page).evaluate((box) => box.scrollTop)).toBeGreaterThan(100);

  await chooseAction(page, "Delete");
  await page.getByRole("button", { name: "Delete report" }).click();
  await expect(rows(page).filter({ hasText: "Long 2." })).toBeFocused();

  await page.getByRole("searchbox").fill("nowhere");
  await page.getByRole("button", { name: "Clear filters" }).click();
  await expect(page.getByRole("searchbox")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(rows(page).filter({ hasText: "Run 2." })).toBeFocused();
});

test("scrolling reaches the oldest report, and Back returns to its row from anywhere", async ({
  page,
  scout,
}) => {
  await fileMany(scout, 140);
  await visit(page, "/reports");
  for (const count of [50, 100]) {
    await expect(rows(page)).toHaveCount(count);
    await rows(page).last().scrollIntoViewIfNeeded();
  }
  await expect(rows(page).last()).toContainText("Run 1.");

  const row = rows(page).filter({ hasText: "Run 20." });
  await row.click();
  await page.getByRole("link", { name: "Open as a page" }).click();
  await expect(page.getByRole("heading", { level: 1, name: "Run 20." })).toBeVisible();
  await fileMany(scout, 3, "Fresh");
  for (const isOpen of [true, false]) {
    await page.goBack();
    await expect(openReport(page)).toBeVisible({ visible: isOpen });
    await expect(row).toBeFocused();
    await expect(row).toBeInViewport();
  }

  // With nothing left in memory.
  const { y } = (await row.boundingBox()) ?? { y: NaN };
  await page.getByRole("link", { name: "Agents" }).click();
  await expect(page).toHaveURL("/agents");
  await page.reload();
  await page.goBack();
  await expect(row).toBeFocused();
  expect((await row.boundingBox())?.y).toBeCloseTo(y, -1);
  await expect(page.getByRole("button", { name: "3 new reports" })).toBeVisible();
});

test("routine reports fold into a row that opens, is read, and can be muted", async ({ page, scout }) => {
  const check = aReport({ report_type: "ops.uptime", title: "All 3 endpoints up", payload: { up: 3 } });
  const sales = aReport({ title: "Sales", period_start: "2020-12-21", period_end: "2020-12-27" });
  await scout.api.reports.createMany.mutate({
    reports: [...Array(15).fill(check), sales, ...Array(15).fill(check)],
  });
  await visit(page, "/reports");
  const unread = page.getByRole("img", { name: "Unread" });
  await expect(page.getByRole("heading", { name: /^Today/ })).toBeVisible();
  await expect(rows(page)).toHaveText([/All 3 endpoints up/, /Sales.*21–27 Dec 2020/]);

  await scout.api.reports.create.mutate(check);
  await page.getByRole("button", { name: "31 reports, all OK" }).click();
  await page.getByRole("button", { name: "Show more of the other 10" }).click();
  await expect(unread).toHaveCount(32);
  await rows(page).nth(2).click();
  await expect(unread).toHaveCount(3);
  await page.keyboard.press("Escape");

  await page.getByRole("button", { name: /^Mute scout/ }).click();
  await expect(rows(page)).toHaveText([/Sales/]);
  await expect(rows(page)).toBeFocused();
  await page.getByRole("button", { name: "1 muted" }).click();
  await page.getByRole("button", { name: /^Unmute scout/ }).click();
  await expect(rows(page)).toHaveCount(2);

  await rows(page).last().click();
  await chooseAction(page, /^Pin/);
  await expect(rows(page).getByRole("img", { name: "Pinned" })).toBeVisible();
  await page.getByRole("search").getByRole("button", { name: "Pinned" }).click();
  await expect(rows(page)).toHaveText([/Sales/]);
  await page.goto("/reports?unread=true");
  await expect(rows(page)).toHaveText([/All 3/, /All 3/]);
});

test("on a phone a report takes the screen, and Back returns to the same row", async ({ page, scout }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await scout.api.reports.create.mutate(examples.leads);
  await fileMany(scout, 20);
  await visit(page, "/reports");
  await rows(page).last().click();
  await expect(openReport(page).getByRole("heading", { name: examples.leads.title })).toBeInViewport();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

  // Back closes a dialog and nothing else. One that was closed by hand costs no press of Back.
  const dialog = page.getByRole("dialog");
  await page.getByRole("button", { name: "Open row 1" }).click();
  await expect(dialog).toBeVisible();
  await page.goBack();
  await expect(dialog).toBeHidden();
  for (const row of [1, 2]) {
    await page.getByRole("button", { name: `Open row ${row}` }).click();
    await dialog.getByRole("button", { name: "Close" }).click();
  }
  await page.goBack();
  await expect(openReport(page)).toBeHidden();
  await expect(rows(page).last()).toBeInViewport();
});

test("the palette finds pages, agents and passages, and forgets what is deleted", async ({
  page,
  admin,
  scout,
}) => {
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

  const id = new URL(page.url()).pathname.split("/")[2] ?? "";
  await expect(page).toHaveTitle(`${(await admin.api.reports.get.query({ id })).title} · Debrief`);
  await find("refund");
  await expect(selected.locator("mark")).toHaveText("refund");
  await admin.api.reports.delete.mutate({ id });
  await expect(page.getByText("No report holds those words.")).toBeVisible();
  await expect(page).toHaveTitle("Report · Debrief");
  await page.keyboard.press("Escape");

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
      expect(await axeFaults(page), path).toEqual([]);
    }
  });
}
