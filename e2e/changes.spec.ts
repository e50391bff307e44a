import { day, file } from "#test/series";
import { expect, test } from "./fixtures";

const lead = (company: string, score: number) => ({ company, score });

test("a report says what changed, marks its rows through a sort, and compares with any other", async ({
  page,
  scout,
}) => {
  await file(scout, { errors: 1, leads: [lead("Alder", 10)] }, { ...day(21), title: "Monday" });
  await file(
    scout,
    { errors: 3, leads: [lead("Alder", 10), lead("Birch", 50), lead("Elm", 70)] },
    { ...day(22), title: "Tuesday" },
  );
  const id = await file(
    scout,
    { errors: 7, leads: [lead("Cedar", 90), lead("Birch", 60), lead("Elm", 70)] },
    { ...day(23), title: "Wednesday" },
  );
  await page.goto(`/reports/${id}`);

  const panel = page.getByRole("region", { name: "What changed" });
  await panel.getByRole("button", { name: "1 new lead, 1 gone, 1 changed; errors 3 → 7" }).click();
  await expect(panel.getByRole("row", { name: /Alder/ })).toContainText("Gone");

  const table = page.getByRole("table", { name: "Leads", exact: true });
  await table.getByRole("button", { name: "Company" }).click();
  await expect(table.locator("tbody tr")).toHaveText([/^ChangedBirch1060/, /^NewCedar90/, /^Elm70/]);

  await expect(table.getByRole("row", { name: /Birch/ }).getByRole("img", { name: "up" })).toBeVisible();

  await panel.getByRole("button", { name: /Compared with 22 Dec/ }).click();
  await page.getByRole("menuitem", { name: /Monday/ }).click();
  await expect(panel).toContainText("errors 1 → 7");
  await page.goBack();
  await expect(panel).toContainText("errors 3 → 7");

  await panel.getByRole("link", { name: "Previous report" }).click();
  await expect(page.getByRole("heading", { name: "Tuesday" })).toBeVisible();
});

test("the first report of a series is compared with one that is filed before it while it is open", async ({
  page,
  scout,
}) => {
  const id = await file(scout, { errors: 7 }, day(23));
  const compared = page.waitForResponse(/changes\.get/);
  await page.goto(`/reports/${id}`);
  await compared;
  await expect(page.getByText("The first of its series")).toBeVisible();

  await file(scout, { errors: 3 }, day(22));
  await expect(page.getByRole("region", { name: "What changed" })).toContainText("Errors 3 → 7");
});

test("the records that are open under a row stay with it through a sort", async ({ page, scout }) => {
  const team = (name: string, size: number) => ({
    name,
    manager: `Head of ${name}`,
    budget: size * 100,
    people: size * 2,
    leads: Array.from({ length: size }, (_, at) => lead(`${name} lead ${at}`, at)),
  });
  await page.goto(`/reports/${await file(scout, { teams: [team("West", 3), team("East", 2)] })}`);
  const table = page.getByRole("table", { name: "Teams", exact: true });
  await table.getByRole("button", { name: "3 items" }).click();
  await table.getByRole("button", { name: "Name", exact: true }).click();

  await expect(table.locator("tbody tr").first()).toContainText("East");
  await expect(table.getByRole("button", { expanded: true })).toHaveText("3 items");
});

test.describe("west of Greenwich", () => {
  test.use({ timezoneId: "America/Los_Angeles" });

  test("a tile opens its trend, whose dates stay dates, and a point opens its report", async ({
    page,
    scout,
  }) => {
    const first = await file(scout, { errors: 1 }, day(21));
    await file(scout, { errors: 4 }, day(22));
    await page.goto(`/reports/${await file(scout, { errors: 2 }, day(23))}`);
    await page.getByRole("button", { name: /Trend of Errors/ }).click();

    const dialog = page.getByRole("dialog", { name: "Errors" });
    await expect(dialog.getByRole("listitem")).toHaveText([/^23 Dec/, /^22 Dec/, /^21 Dec/]);
    const chart = dialog.getByRole("application");
    const nearFirstPoint = { position: { x: 90, y: 100 } };
    await chart.hover(nearFirstPoint);
    await expect(dialog.getByRole("status")).toContainText("21 Dec");
    await chart.click(nearFirstPoint);
    await expect(page).toHaveURL(`/reports/${first}`);
  });
});

test("an agent's page charts each metric, with units that convert on one line", async ({ page, scout }) => {
  await file(scout, { errors: 1, latency: "900 ms" });
  await file(scout, { errors: 2, latency: "1.2 s" });
  await page.goto("/agents/scout?tab=trends");
  await expect(page.getByRole("group", { name: "Errors" }).locator(".recharts-line-dot")).toHaveCount(2);
  await expect(page.getByRole("group", { name: "Latency" }).locator(".recharts-line-dot")).toHaveCount(2);

  await file(scout, { errors: 5, latency: "1.1 s" });
  await expect(page.getByRole("group", { name: "Errors" }).locator(".recharts-line-dot")).toHaveCount(3);
});
