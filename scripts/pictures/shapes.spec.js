import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { expect, test } from "../../e2e/fixtures.ts";

const SHAPES = "test/fixtures/shapes";

test("a picture of each shape of payload", async ({ page, scout }) => {
  for (const file of readdirSync(SHAPES)) {
    const receipt = await scout.api.reports.create.mutate(
      JSON.parse(readFileSync(`${SHAPES}/${file}`, "utf8")),
    );
    await page.goto(receipt.url);
    await page.addStyleTag({ content: "article > div:last-of-type { width: 720px; padding: 16px }" });
    if (receipt.rendered_as.includes("chart"))
      await expect(page.getByRole("application").first()).toBeVisible();
    await page
      .locator("article > div:last-of-type")
      .screenshot({ path: `docs/images/shape-${basename(file, ".json")}.png` });
  }
});
