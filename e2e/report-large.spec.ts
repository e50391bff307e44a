import type { Page } from "playwright/test";
import { expect, test } from "./fixtures";
import { accounts, chooseAction, column, openReport } from "./report-page";

const scrollToEnd = (page: Page, name: string) =>
  page.getByRole("group", { name }).evaluate((list) => list.scrollTo(0, list.scrollHeight));

test("40,000 rows scroll, sort and filter, while the browser gets only pages", async ({ page, scout }) => {
  const sizes: Promise<number>[] = [];
  page.on("requestfinished", (request) => {
    if (/api\/trpc\/views|\/reports\/[\w-]+$/.test(request.url())) {
      sizes.push(request.response().then(async (response) => (await response?.body())?.length ?? 0));
    }
  });
  const payload = { accounts: accounts(40_000) };
  await openReport(page, scout, { payload });

  await scrollToEnd(page, "Accounts");
  await expect(page.getByRole("cell", { name: "Account 40000" })).toBeInViewport();
  await expect(page.getByRole("columnheader", { name: "Revenue" })).toBeInViewport();
  expect(await column(page, 0).count()).toBeLessThan(100);

  await page.getByRole("button", { name: "Revenue", exact: true }).click();
  await expect(column(page, 1).nth(1)).toHaveText("$2");
  await page.getByRole("button", { name: "Revenue", exact: true }).click();
  await expect(column(page, 1).first()).toHaveText("$40,000");

  await page.getByLabel("Filter rows").fill("31416");
  await expect(page.getByRole("cell", { name: "Account 31416" })).toBeVisible();

  const received = (await Promise.all(sizes)).reduce((sum, size) => sum + size, 0);
  expect(received).toBeGreaterThan(0);
  expect(received).toBeLessThan(JSON.stringify(payload).length / 5);
});

test("the oldest of 20,000 events is one scroll away", async ({ page, scout }) => {
  const events = Array.from({ length: 20_000 }, (_, index) => ({
    ts: new Date(Date.UTC(2026, 0, 1, index)).toISOString(),
    label: `Event ${index + 1}`,
  }));
  await openReport(page, scout, { payload: { events } });
  await expect(page.getByText("Event 20000")).toBeInViewport();
  await scrollToEnd(page, "Events");
  await expect(page.getByText("Event 1", { exact: true })).toBeVisible();
});

test("long text arrives as it is read", async ({ page, scout }) => {
  const sections = Array.from(
    { length: 1000 },
    (_, index) => `## Part ${index + 1}.\n\n${"word ".repeat(200)}`,
  );
  await openReport(page, scout, { payload: { markdown: sections.join("\n\n") } });
  await expect(async () => {
    await page.locator(".markdown p").last().scrollIntoViewIfNeeded();
    expect(await page.getByText("Part 40.").count()).toBe(1);
  }).toPass({ intervals: [50] });
  await expect(page.getByText("Part 1000.")).toHaveCount(0);
});

test("raw JSON pages a large payload", async ({ page, scout }) => {
  await openReport(page, scout, { payload: { accounts: accounts(5000) } });
  await chooseAction(page, "Raw JSON");
  await page.getByRole("button", { name: "Show more (4,900 items left)" }).click();
  await page.getByRole("button", { name: /^150:/ }).click();
  await expect(page.getByText("Account 151")).toBeVisible();
});

test("a page that fails says so, and can be tried again", async ({ page, scout }) => {
  await openReport(page, scout, { payload: { accounts: accounts(6000) } });
  await page.route("**/api/trpc/views.rows*", (route) => route.abort());
  await scrollToEnd(page, "Accounts");
  await expect(page.getByText("The rest did not load")).toBeVisible();

  await page.unrouteAll();
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(page.getByRole("cell", { name: "Account 6000" })).toBeVisible();
});

test("cells full of inline code share a limit on it, and a row's detail has it all", async ({
  page,
  scout,
}) => {
  const calls = (name: string) => `\`${name}\` `.repeat(200).trim();
  const rows = accounts(100).map(({ name }) => ({ name, reads: calls("r"), writes: calls("w") }));
  await openReport(page, scout, { payload: { rows } });
  await expect(page.getByRole("cell", { name: "Account 100" })).toBeVisible();
  await expect(page.locator("article tbody code")).toHaveCount(5000);

  await page.getByRole("button", { name: "Open row 1", exact: true }).click();
  await expect(page.getByRole("dialog").locator("code")).toHaveCount(400);
});
