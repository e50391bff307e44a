import { file } from "#test/series";
import { expect, test } from "./fixtures";

test("a card shows the latest numbers, updates live, and is new until it is opened", async ({
  page,
  scout,
}) => {
  await file(scout, { errors: 3 }, { title: "Morning check" });
  await page.goto("/");
  const card = page.getByRole("region", { name: "scout" }).getByRole("article");
  const isNew = card.getByRole("img", { name: /^New/ });
  await expect(isNew).toBeVisible();

  const noted = page.waitForResponse(/changes\.visit/);
  await card.getByRole("link", { name: "Morning check" }).click();
  await noted;
  await page.goBack();
  await expect(card).toContainText("Morning check");
  await expect(isNew).toBeHidden();

  await file(scout, { errors: 10 }, { title: "Noon check" });
  await expect(card).toContainText("Noon check");
  await expect(card.getByTitle("Was 3")).toHaveText("7");
  await expect(card).toContainText("Errors 3 → 10");
  await expect(isNew).toBeVisible();
});

test("an owner archives a series, and finds it again", async ({ page, scout }) => {
  await file(scout, { errors: 3 });
  await page.goto("/");
  await page.getByRole("button", { name: /^Actions for/ }).click();
  await page.getByRole("menuitem", { name: "Archive" }).click();
  await expect(page.getByText("No active series")).toBeVisible();
  await expect(page.getByRole("radio", { name: "Archived" })).toBeFocused();

  await page.getByRole("radio", { name: "Archived" }).click();
  await page.getByRole("button", { name: /^Actions for/ }).click();
  await page.getByRole("menuitem", { name: "Restore" }).click();
  await expect(page.getByText("Nothing is archived")).toBeVisible();
});

test("subjects share a card, which leads to all of them side by side", async ({ page, scout }) => {
  for (let shop = 1; shop <= 8; shop++) {
    await file(
      scout,
      { orders: shop * 10 },
      { subject: `Shop ${shop}`, status: shop === 7 ? "error" : "ok" },
    );
  }
  await page.goto("/");
  await expect(page.getByRole("article").getByRole("listitem").first()).toContainText("Shop 7");

  await page.getByRole("link", { name: "All 8" }).click();
  await expect(page.locator("tbody tr")).toHaveCount(8);
  await page.getByRole("button", { name: "Orders", exact: true }).click();
  await expect(page.locator("tbody tr").first()).toContainText("Shop 8");
});

test("more agents load as the page scrolls, and one is found by name", async ({ page, admin }) => {
  for (let n = 10; n < 40; n++) await file(await admin.agent(`agent-${n}`), { errors: n });
  await page.goto("/");
  await page.getByRole("region", { name: "agent-33" }).scrollIntoViewIfNeeded();
  await expect(page.getByRole("article")).toHaveCount(30);

  await page.getByRole("searchbox", { name: "Find an agent" }).fill("T-39");
  await expect(page.getByRole("article")).toHaveCount(1);
});
