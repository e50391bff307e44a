import { habits } from "#test/mcp-habits";
import { axeFaults } from "./axe";
import { expect, test } from "./fixtures";

test("MCP clients' habits hold through Next's route", async ({ app, admin, scout }) => {
  const stage = { url: app.url, scout, rival: await admin.agent("rival") };
  for (const [name, habit] of Object.entries(habits)) await test.step(name, () => habit(stage));
});

test("anyone can read the API reference, which asks no other host for anything", async ({ app, page }) => {
  const origins = new Set<string>();
  page.on("request", (request) => origins.add(new URL(request.url()).origin));
  await page.goto("/api/docs");

  const { paths } = await (await page.request.get("/api/openapi.json")).json();
  await expect(page.locator("details")).toHaveCount(Object.values<object>(paths).flatMap(Object.keys).length);

  const filing = page.locator('[id="reports.create"]');
  await filing.getByText("File a report").click();
  await expect(filing.getByText("report_type", { exact: true })).toBeVisible();
  await expect(filing.getByText("429")).toBeVisible();
  expect(await axeFaults(page)).toEqual([]);

  await filing.getByRole("link", { name: "Receipt" }).first().click();
  await expect(page.getByRole("heading", { name: "Receipt" })).toBeInViewport();
  expect([...origins]).toEqual([app.url]);
});
