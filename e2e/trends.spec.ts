import { day, file } from "#test/series";
import { expect, test } from "./fixtures";

test.use({ timezoneId: "America/Los_Angeles" });

test("the Trends tab charts rows together, rolls up, and leaves out what is steady or has stopped", async ({
  page,
  scout,
}) => {
  for (const date of [19, 20, 21, 22]) {
    const services = [
      { service: "EC2", cost_usd: 680 + date * 3, region_count: 2 },
      { service: "RDS", cost_usd: 400 - date, region_count: 1 },
      { service: "S3", cost_usd: 120 + (date % 2) * 30, region_count: 3 },
    ];
    await file(
      scout,
      { total_usd: date * 10, budget_usd: 900, ...(date < 22 && { retries: date }), services },
      day(date),
    );
  }
  await page.goto("/agents/scout?tab=trends");
  const card = (name: string) => page.getByRole("group", { name, exact: true });

  await expect(card("Cost of each row").locator(".recharts-line")).toHaveCount(3);
  await expect(card("Region count of each row")).toHaveCount(0);
  await expect(card("Budget")).toContainText("Unchanged");
  await expect(card("Budget").getByRole("application")).toHaveCount(0);
  await expect(card("Retries")).toContainText("Last reported 21 Dec");

  await page.getByRole("button", { name: "Remove S3" }).click();
  await expect(card("Cost of each row").locator(".recharts-line")).toHaveCount(2);

  await page.getByLabel("Roll up").selectOption("By week");
  await page.getByLabel("Value to chart").selectOption("Total");
  await expect(card("Total")).toContainText("$430");
});

test("the largest rows are charted first, whatever their column is called", async ({ page, scout }) => {
  for (const date of [19, 20]) {
    const classes = Object.entries({ Art: 1, Maths: 9, Music: 5 }).map(([name, more]) => ({
      name,
      present: date + more,
    }));
    await file(scout, { classes }, day(date));
  }
  await page.goto("/agents/scout?tab=trends");
  await expect(page.getByRole("button", { name: /^Remove / })).toHaveText(["Maths", "Music", "Art"]);
});

test("trends are charted even where the browser does not know its time zone", async ({ page, scout }) => {
  await page.addInitScript(() => {
    const own = new Intl.DateTimeFormat().resolvedOptions();
    Intl.DateTimeFormat.prototype.resolvedOptions = () => ({ ...own, timeZone: "Etc/Unknown" });
  });
  for (const date of [19, 20]) await file(scout, { errors: date }, day(date));
  await page.goto("/agents/scout?tab=trends");
  await expect(page.locator(".recharts-line-dot")).toHaveCount(2);
});

test.describe("on a touch screen", () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 390, height: 800 } });

  test("a tap reads a point, and a second opens that point's report", async ({ page, scout }) => {
    for (const date of [19, 20, 21])
      await file(scout, { errors: date }, { ...day(date), title: `Day ${date}` });
    await page.goto("/agents/scout?tab=trends");
    const dots = page.locator(".recharts-line-dot");
    for (const at of [0, 2]) {
      await dots.nth(at).tap({ force: true });
      await expect(page.getByRole("status").filter({ hasText: "Errors" })).toContainText(`${19 + at} Dec`);
    }
    await dots.nth(2).tap({ force: true });
    await expect(page.getByRole("heading", { name: "Day 21" })).toBeVisible();
  });
});

test("an admin confirms before older numbers are deleted", async ({ page, admin }) => {
  await page.goto("/settings/storage");
  await page.getByLabel("Keep numbers").selectOption("as long as their reports");
  expect((await admin.api.admin.retention.query()).numbers_days).toBe(730);
  await page.getByRole("button", { name: "Delete older numbers" }).click();
  await expect(page.getByRole("combobox", { name: "Keep numbers" })).toHaveValue("null");
});
