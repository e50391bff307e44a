import { expect, test } from "playwright/test";
import { spawnServer } from "../../test/process.ts";

test.use({ viewport: { width: 1440, height: 860 } });

test("the README's pictures, from the demo", async ({ page }) => {
  test.slow();
  const demo = await spawnServer({ PORT: "0" }, [process.execPath, "bin/debrief.js", "demo"]);
  const at = (path) => new URL(path, demo.url).href;
  try {
    await page.goto(demo.url, { waitUntil: "networkidle" });
    await page.screenshot({ path: "docs/images/overview.png" });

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
