import { file } from "#test/series";
import { expect, test } from "./fixtures";
import { chooseAction } from "./report-page";

test("Compare shows every number, totals those that add up, and sums one over a span", async ({
  page,
  scout,
  admin,
}) => {
  const checks = Object.fromEntries([..."abcdefgh"].map((name) => [`score_${name}`, 1]));
  await file(scout, { latency: "800 ms", ...checks, cost_usd: 2 });
  await file(scout, { latency: "900 ms", ...checks, cost_usd: 3.5 });
  await file(await admin.agent("probe"), { latency: "1.2 s", ...checks, cost_usd: 4 });
  await page.goto("/fleet");
  await page.getByRole("button", { name: "Latency" }).click();
  await expect(page.locator("tbody tr td:nth-child(2)")).toHaveText([/1\.2 s$/, /900 ms$/]);
  await expect(page.locator("tfoot")).toHaveText("Total$7.50");

  await page.getByLabel("Span").selectOption("This year");
  await expect(page.locator("tbody tr")).toHaveText(["Total$9.50", "scout$5.50", "probe$4"]);
});

test("an owner says what a report's numbers mean, and its tiles, moves and totals follow", async ({
  page,
  scout,
}) => {
  const bill = (cost: number) => ({
    cost,
    success: 0.992,
    services: [
      { name: "EC2", spend: cost - 100, cpu_pct: 40 },
      { name: "S3", spend: 100, cpu_pct: 3 },
    ],
  });
  await file(scout, bill(1250));
  await page.goto(`/reports/${await file(scout, bill(1500))}`);
  await chooseAction(page, "Numbers and rows");
  const dialog = page.getByRole("dialog");
  for (const [name, unit] of Object.entries({
    Cost: "US cents",
    Spend: "US cents",
    Success: "A fraction of 1",
  }))
    await dialog.getByRole("group", { name }).getByLabel("Unit").selectOption(unit);
  await dialog.getByRole("group", { name: "Cost" }).getByLabel("Which way is good").selectOption("down");
  await dialog.getByRole("group", { name: "Success" }).getByLabel("On card").click();
  await dialog.getByRole("button", { name: "Save" }).click();

  await expect(page.getByText("99.2%")).toBeVisible();
  await expect(page.getByRole("img", { name: "up, worse" }).first()).toBeVisible();
  await expect(page.locator("tfoot")).toHaveText("Total$15.00");
  await page.goto("/");
  await expect(page.getByRole("article").getByRole("term")).toHaveText(["Success"]);
});
