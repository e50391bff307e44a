import { expect, test } from "playwright/test";
import { spawnServer } from "#test/process";

test("the demo's link signs in to a living fleet that shows each kind of attention item", async ({
  page,
}) => {
  test.slow();
  const demo = await spawnServer({ PORT: "0" }, [process.execPath, "bin/debrief.js", "demo"]);
  const get = async (path: string) => (await page.request.get(new URL(path, demo.url).href)).json();
  try {
    await page.goto(demo.url);
    await expect(page.getByRole("article").getByText("Leads worth a call")).toBeVisible();
    await expect(page.getByRole("region", { name: "What moved" })).toBeVisible();
    await expect(page.getByRole("region", { name: "Came and went" })).toContainText("Checkout is failing");
    await expect(page.getByRole("region", { name: "My numbers" }).getByRole("listitem")).toHaveCount(5);
    const { series } = await get("/api/catch-up");
    expect(series.filter((entry: { routine: boolean }) => entry.routine).length).toBeGreaterThanOrEqual(8);

    const { items } = await get("/api/attention");
    expect(
      items.map((item: { kind: string; agent_name: string }) => `${item.kind} ${item.agent_name}`).sort(),
    ).toEqual([
      "empty stock-keeper",
      "flagged account-manager",
      "late crawler",
      "question bookkeeper",
      "threshold watchman",
      "unusual bookkeeper",
    ]);

    const newest = async () => (await get("/api/reports?limit=1")).reports[0].id;
    await expect.poll(newest, { timeout: 60_000 }).not.toBe(await newest());
  } finally {
    await demo.stop();
  }
});
