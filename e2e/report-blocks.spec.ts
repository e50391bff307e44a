import { examples } from "#test/examples";
import { axeFaults } from "./axe";
import { expect, test } from "./fixtures";
import { column, openReport } from "./report-page";

test("leads are a table that sorts by number, filters, and survives a reload", async ({ page, scout }) => {
  await openReport(page, scout, examples.leads);
  await expect(page.locator("article header")).toContainText("21–27 Dec");
  await expect(column(page, 4)).toHaveText([/48,000/, /22,500/, "—", /130,000/]);

  await page.getByRole("button", { name: "Score" }).click();
  await expect(column(page, 2)).toHaveText(["9", "67", "84", "91"]);
  await page.getByLabel("Filter rows").fill("new");
  await expect(column(page, 0)).toHaveText(["Dunmore Health", "Café Müller"]);

  await expect(page).toHaveURL(/=new/);
  await page.reload();
  await expect(column(page, 0)).toHaveText(["Dunmore Health", "Café Müller"]);

  // Offline, no arrow claims an order that the rows are not in.
  await page.context().setOffline(true);
  await page.getByRole("button", { name: "Score" }).click();
  await expect(page.getByText("This is not sorted or filtered.")).toBeVisible();
  await expect(page.locator("th[aria-sort$=ending]")).toHaveCount(0);
  await page.context().setOffline(false);
  await expect(page.locator("th[aria-sort=descending]")).toContainText("Score");
});

test("a search fills the filter of only the tables that it matches", async ({ page, scout }) => {
  const places = (...names: string[]) => names.map((name, index) => ({ name, rank: index }));
  const payload = {
    cities: places("Oslo", "Lima", "Kyiv", "Pune"),
    rivers: places("Nile", "Elbe", "Po", "Ob"),
  };
  await openReport(page, scout, { payload }, "?search=lima");
  await expect(column(page, 0)).toHaveText(["Lima", "Nile", "Elbe", "Po", "Ob"]);

  await page.getByLabel("Filter rows").first().clear();
  await expect(column(page, 0)).toHaveCount(8);
});

test("a row opens by keyboard, with its nested values, and gives focus back", async ({ page, scout }) => {
  const payload = ["Alder", "Birch"].map((name) => ({ name, contacts: [{ email: `ops@${name}.example` }] }));
  await openReport(page, scout, { payload, display_hint: "table" });
  const open = page.getByRole("button", { name: "Open row 2" });
  await open.press("Enter");
  await expect(page.getByRole("dialog", { name: "Birch" })).toContainText("ops@Birch.example");
  await page.keyboard.press("Escape");
  await expect(open).toBeFocused();
});

test("a table switches to bars and to a line", async ({ page, scout }) => {
  const payload = [3, 8, 5].map((signups, index) => ({ day: `2026-12-2${index + 1}`, signups }));
  await openReport(page, scout, { payload, display_hint: "table" });
  await page.getByRole("radio", { name: "Bar" }).click();
  await expect(page.locator(".recharts-bar-rectangle")).toHaveCount(3);
  await page.getByRole("radio", { name: "Line" }).click();
  await expect(page.locator(".recharts-line-dot")).toHaveCount(3);
  await expect(page.getByRole("application")).toContainText("21 Dec");
});

test("a timeline groups events by the reader's day, and leaves dates alone", async ({ page, scout }) => {
  const events = [
    { ts: "2026-12-23T02:00:00Z", label: "Evening" },
    { ts: "2026-12-22T17:00:00Z", label: "Morning" },
    { ts: "2026-12-20", label: "All day" },
  ];
  await openReport(page, scout, { payload: { events } });
  await expect(page.locator("article li")).toHaveText([
    "Tuesday, 22 Dec 202618:00Evening",
    "09:00Morning",
    "Sunday, 20 Dec 2026All day",
  ]);
});

test.describe("on a phone at UTC+14", () => {
  test.use({ viewport: { width: 390, height: 800 }, timezoneId: "Pacific/Kiritimati" });

  test("days stay in order, amounts stay in sight, and no heading comes twice", async ({ page, scout }) => {
    const payload = {
      summary: "# Summary\n\nSpending is **steady** across every region that we run in.",
      budget_usd: 123_456_789_012_345,
      services: ["Elastic compute in Frankfurt", "Object storage in Virginia"].map((name, index) => ({
        name,
        status: ["waiting for approval", "ok"][index],
        requests: 12_000_000 + index,
        cost_usd: 1200.5,
      })),
      events: [
        { ts: "2026-12-22T11:00:00Z", label: "Late" },
        { ts: "2026-12-22", label: "All day" },
        { ts: "2026-12-22T10:15:00Z", label: "Midnight" },
      ],
    };
    await openReport(page, scout, { payload });
    await expect(page.getByRole("heading", { name: "Summary" })).toHaveCount(1);
    const cost = await page.getByRole("cell", { name: "$1,200.50" }).first().boundingBox();
    expect((cost?.x ?? Infinity) + (cost?.width ?? 0)).toBeLessThan(390);
    await expect(page.locator("article ol li")).toHaveText([
      "Wednesday, 23 Dec 202601:00Late",
      "00:15Midnight",
      "Tuesday, 22 Dec 2026All day",
    ]);
    await page.getByRole("button", { name: "≈$123.5T" }).click();
    await expect(page.getByText("$123,456,789,012,345")).toBeVisible();
    await page.goto("/");
    await expect(page.getByRole("article").getByText("≈$123.5T")).toBeVisible();
  });
});

test("a JSON tree folds and copies", async ({ page, context, scout }) => {
  await context.grantPermissions(["clipboard-read"]);
  await openReport(page, scout, examples.crawl);
  await expect(page.getByText("5120")).toBeVisible();
  await page.getByRole("button", { name: /^frontier/ }).click();
  await expect(page.getByText("5120")).toBeHidden();

  await page.getByRole("button", { name: "Copy retries" }).click();
  await expect(page.getByRole("button", { name: "Copied" })).toBeVisible();
  expect(JSON.parse(await page.evaluate(() => navigator.clipboard.readText()))).toEqual([1, 2, 4]);
});

for (const [colorScheme, width] of [
  ["light", 1360],
  ["dark", 390],
] as const) {
  test(`the examples are accessible, fit and log no error: ${colorScheme}, ${width} px`, async ({
    page,
    scout,
  }) => {
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });

    for (const example of Object.values(examples)) {
      await openReport(page, scout, example);
      expect(await axeFaults(page, "article")).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
    }
    expect(errors).toEqual([]);
  });
}

test("a diff keeps its signs, and an empty list takes one word", async ({ page, scout }) => {
  const payload = { fix: "@@ -1 +1 @@\n- old\n+ new", errors: [] };
  const { url } = await scout.api.reports.create.mutate({
    report_type: "ci.review",
    title: "Review",
    payload,
  });
  await page.goto(url);
  await expect(page.locator("pre .text-danger")).toHaveText("- old");
  await expect(page.locator("pre .text-ok")).toHaveText("+ new");
  await expect(page.getByRole("article")).toContainText(/Errors\s*None/);
});
