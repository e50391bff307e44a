import { readFile } from "node:fs/promises";
import { day, file } from "#test/series";
import { expect, test } from "./fixtures";

const service = (service: string, cost_usd: number) => ({ service, cost_usd, budget_usd: 500 });

test("a row shows its move, opens its past, and is among all rows once it has gone @postgres", async ({
  page,
  scout,
}) => {
  await file(scout, { services: [service("EC2", 690), service("Lambda", 12)] }, day(21));
  await file(scout, { services: [service("EC2", 700), service("S3", -3)] }, day(22));
  const id = await file(scout, { services: [service("EC2", 746), service("S3", 2)] }, day(23));
  await page.goto(`/reports/${id}`);

  const table = page.getByRole("table", { name: "Services", exact: true });
  await expect(table.locator("tbody tr")).toHaveText([/^EC2\$46\$746/, /^S3\$5\$2/]);
  await table.getByRole("cell", { name: "EC2" }).click();
  const history = page.getByRole("dialog", { name: "EC2" }).getByRole("region", { name: "History" });
  await expect(history.getByRole("listitem")).toHaveText([
    /^23 Dec.*\$700 → \$746/,
    /^22 Dec/,
    /^21 Dec.*First seen/,
  ]);
  // The budget never changes, so only the cost has a chart.
  await expect(history.getByRole("group")).toHaveCount(1);
  await expect(history.locator(".recharts-line-dot")).toHaveCount(3);
  await page.keyboard.press("Escape");

  await page.getByRole("button", { name: "All rows" }).click();
  const all = page.getByRole("dialog", { name: "All rows" });
  await all.getByRole("button", { name: /^Cost/ }).click();
  await expect(all.locator("tbody tr")).toHaveText([/^S3(?!.*Gone)/, /^Lambda.*Gone$/, /^EC2/]);
  await all.getByRole("searchbox").fill("lamb");
  await expect(all.getByRole("status")).toHaveText("1 row");

  await all.getByRole("button", { name: "Export" }).click();
  const download = page.waitForEvent("download");
  await page.getByRole("menuitem", { name: "CSV" }).click();
  expect(await readFile(await (await download).path(), "utf8")).toMatch(
    /\r\nLambda,12,500,2026-12-21,2026-12-21,false\r\n$/,
  );

  await page.reload();
  await all.getByRole("button", { name: "Lambda" }).click();
  await expect(page.getByRole("dialog", { name: "Lambda" }).getByRole("listitem")).toHaveText([
    /Gone$/,
    /First seen$/,
  ]);
});
