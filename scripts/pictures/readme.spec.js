import { expect, test } from "playwright/test";
import { spawnServer } from "../../test/process.ts";

const VIEWPORT = { width: 1440, height: 900 };
test.use({ viewport: VIEWPORT });

test("the README's pictures, from the demo", async ({ page }) => {
  test.slow();
  const demo = await spawnServer({ PORT: "0" }, [process.execPath, "bin/debrief.js", "demo"]);
  const at = (path) => new URL(path, demo.url).href;
  try {
    // As far as the end of the catch-up.
    await page.goto(demo.url, { waitUntil: "networkidle" });
    await expect(page.getByRole("listitem", { name: "Model cost" })).toContainText("$");
    const { y, height } = await page.getByRole("region", { name: "Catch-up" }).boundingBox();
    await page.setViewportSize({ ...VIEWPORT, height: Math.round(y + height + 20) });
    await page.screenshot({ path: "docs/images/overview.png" });
    await page.setViewportSize(VIEWPORT);

    const { reports } = await (await page.request.get(at("/api/reports?agent_name=prospector"))).json();
    await page.goto(at(`/reports?report_type=prospector.*&report=${reports[0].id}`), {
      waitUntil: "networkidle",
    });
    await expect(page.getByRole("article")).toContainText("2 new");
    await page.screenshot({ path: "docs/images/feed.png" });
  } finally {
    await demo.stop();
  }
});
