import { aReport, examples } from "#test/examples";
import { axeFaults } from "./axe";
import { expect, test } from "./fixtures";

test("a flagged report shows everywhere at once, and leaves when the agent says ok", async ({
  page,
  scout,
}) => {
  await scout.api.reports.create.mutate(examples.health);
  await page.goto("/");
  const needsYou = page.getByRole("region", { name: "Needs you" });
  await expect(needsYou).toContainText("Nothing needs you");
  const calm = await needsYou.boundingBox();

  await scout.api.reports.create.mutate({ ...examples.health, status: "error", title: "Disk is full" });
  await expect(needsYou.getByRole("listitem")).toContainText(/^Disk is fullError.*scout · ops.fleet_health/);
  await expect(page.getByRole("link", { name: "Attention 1 open" })).toBeVisible();
  expect(await needsYou.boundingBox()).toEqual(calm);

  await page.goto("/agents/scout");
  const strip = page.getByRole("region", { name: "Needs attention" });
  await expect(strip).toContainText("Disk is full");
  await scout.api.reports.create.mutate(examples.health);
  await expect(strip).toBeHidden();
});

test("an owner snoozes and dismisses, and a reader can do neither", async ({
  page,
  admin,
  scout,
  member,
}) => {
  for (const subject of ["Berlin", "Osaka"])
    await scout.api.reports.create.mutate(aReport({ subject, status: "warning" }));
  await admin.api.agents.share.mutate({ name: "scout", email: member.email });
  const rows = page.getByRole("list", { name: "Attention items" }).getByRole("listitem");

  await page.goto("/attention");
  await rows.filter({ hasText: "Osaka" }).getByRole("button", { name: "More actions" }).click();
  await page.getByRole("menuitem", { name: "Snooze for a day" }).click();
  await expect(rows).toHaveCount(1);
  await rows.getByRole("button", { name: "Dismiss" }).click();
  await expect(page.getByText("Nothing needs you")).toBeVisible();
  await page.getByRole("radio", { name: "Closed" }).click();
  await expect(rows).toHaveText([new RegExp(`Berlin.*Dismissed by ${admin.email}`)]);

  await member.use(page);
  await page.goto("/attention?state=snoozed");
  await expect(rows).toHaveText([/Osaka.*Snoozed until/]);
  await expect(page.getByRole("button", { name: "Dismiss" })).toBeHidden();
});

test("a new item does not slide under the pointer", async ({ page, scout }) => {
  await scout.api.reports.create.mutate(aReport({ subject: "Berlin", status: "warning" }));
  await page.goto("/attention");
  const rows = page.getByRole("list", { name: "Attention items" }).getByRole("listitem");
  await expect(page.getByRole("link", { name: "Attention 1 open" })).toBeVisible();
  await rows.hover();
  await scout.api.reports.create.mutate(aReport({ subject: "Osaka", status: "warning" }));
  const news = page.getByRole("button", { name: "Show 1 new item" });
  await expect(news).toBeVisible();
  await expect(rows).toHaveText([/Berlin/]);
  await news.click();
  await expect(rows).toHaveText([/Osaka/, /Berlin/]);
});

test("a threshold is set from a tile", async ({ page, scout }) => {
  await scout.api.reports.create.mutate(examples.health);
  const { report_id } = await scout.api.reports.create.mutate(examples.health);
  await page.goto(`/reports/${report_id}`);
  await page.getByRole("button", { name: /Trend of Errors/ }).click();
  await page.getByRole("spinbutton", { name: "Limit" }).fill("2");
  await page.getByRole("button", { name: "Add threshold" }).click();
  await expect(page.getByRole("region", { name: "Thresholds" })).toContainText("Errors above 2");

  await page.getByRole("dialog").getByRole("button", { name: "Close" }).click();
  const items = page.getByRole("list", { name: "Open items" });
  await expect(items).toContainText(/Errors is 3, above its limit of 2Limit crossed since \d/);
  await items.getByRole("button", { name: "Dismiss" }).click();
  await expect(items).toBeHidden();
});

test("a limit on any row shows its unit, and is pointed at a renamed column from its item", async ({
  page,
  scout,
}) => {
  const file = (key: string, slowest: number) =>
    scout.api.reports.create.mutate(
      aReport({
        payload: {
          endpoints: [
            { endpoint: "/login", [key]: 90 },
            { endpoint: "/search", [key]: slowest },
          ],
        },
      }),
    );
  await file("latency_ms", 120);
  await page.goto("/");
  await page.getByRole("button", { name: /^Actions for/ }).click();
  await page.getByRole("menuitem", { name: "Schedule and thresholds" }).click();
  await page.getByLabel("Metric").selectOption({ label: "Latency" });
  await page.getByRole("spinbutton", { name: "Limit in ms" }).fill("500");
  await page.getByRole("button", { name: "Add threshold" }).click();
  await expect(page.getByRole("region", { name: "Thresholds" })).toContainText(
    "Latency of any row above 500 ms",
  );

  await file("response_ms", 900);
  await page.goto("/attention");
  await page.getByRole("button", { name: "Fix the limit" }).click();
  await page.getByLabel("Metric").selectOption({ label: "Response" });
  await page.getByRole("button", { name: "Watch this instead" }).click();
  await expect(page.getByRole("list", { name: "Attention items" }).getByRole("listitem")).toHaveText([
    /^Response of \/search is 900 ms, above its limit of 500 ms/,
  ]);
});

test("a flagged item shows its newest report and lists the others", async ({ page, scout }) => {
  for (const title of ["Backup was skipped", "The certificate expires tomorrow"])
    await scout.api.reports.create.mutate(aReport({ title, status: "warning" }));
  await page.goto("/attention");
  await expect(page.getByRole("link", { name: "The certificate expires tomorrow" })).toBeVisible();
  await page.getByText("1 more flagged report").click();
  await page.getByRole("link", { name: "Backup was skipped" }).click();
  await expect(page.getByRole("list", { name: "Open items" })).toContainText(
    "The certificate expires tomorrow",
  );
});

test("a schedule set on the overview makes its series late", async ({ page, scout }) => {
  await scout.api.reports.create.mutate(examples.health);
  await page.goto("/");
  await page.getByRole("button", { name: /^Actions for/ }).click();
  await page.getByRole("menuitem", { name: "Schedule and thresholds" }).click();
  const schedule = page.getByRole("region", { name: "Schedule", exact: true });
  await expect(schedule).toContainText("No rhythm yet");

  await schedule.getByRole("radio", { name: "Cron" }).click();
  await schedule.getByLabel("Cron pattern").fill("daily");
  await schedule.getByRole("button", { name: "Save schedule" }).click();
  await expect(schedule.getByRole("alert")).toContainText('Try "0 9 * * 1-5"');

  await schedule.getByLabel("Cron pattern").fill("0 9 * * 1");
  await schedule.getByRole("button", { name: "Save schedule" }).click();
  await expect(schedule.getByRole("listitem")).toHaveText(Array(3).fill(/^Monday, .* at 0?9:00/));

  await schedule.getByRole("radio", { name: "Interval" }).click();
  await schedule.getByLabel("Reports every").fill("0");
  await schedule.getByRole("button", { name: "Save schedule" }).click();
  await expect(schedule.getByRole("alert")).toHaveText("The interval must be at least 1 second.");
  await page.route("**/api/trpc/*", (route) => route.abort());
  await schedule.getByRole("button", { name: "Save schedule" }).click();
  await expect(schedule.getByRole("alert")).toContainText("The server cannot be reached.");
  await page.unrouteAll();

  await schedule.getByLabel("Reports every").fill("2");
  await schedule.getByLabel("Unit of every").selectOption("seconds");
  await schedule.getByLabel("Grace before it is late").fill("0");
  await schedule.getByRole("button", { name: "Save schedule" }).click();
  await expect(schedule).toContainText("It should report every 2 seconds");
  await page.getByRole("button", { name: "Close" }).click();
  await expect(page.getByRole("region", { name: "Needs you" })).toContainText("No report for");
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`attention and webhooks pass axe in ${colorScheme}, and fit a phone`, async ({ page, scout }) => {
    await scout.api.reports.create.mutate(aReport({ status: "error", title: "x".repeat(300) }));
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: 390, height: 800 });
    for (const path of ["/", "/settings/webhooks", "/attention"]) {
      await page.goto(path);
      await expect(page.getByRole("link", { name: "Attention 1 open" })).toBeVisible();
      expect(await axeFaults(page), path).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), path).toBe(390);
    }
    await page.getByRole("button", { name: "More actions" }).click();
    await page.getByRole("menuitem", { name: "Schedule and thresholds" }).click();
    await page.getByRole("radio", { name: "Cron" }).click();
    expect(await axeFaults(page, "[role=dialog]")).toEqual([]);
  });
}
