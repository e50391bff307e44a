import { expect, test } from "./fixtures";
import { accounts, openReport } from "./report-page";

test("menus, toasts and filters work by keyboard, and without a connection", async ({
  page,
  context,
  scout,
}) => {
  await openReport(page, scout, { payload: accounts(3) });
  const more = page.getByRole("button", { name: "More actions" });
  const item = (name: string | RegExp) => page.getByRole("menuitem", { name });
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };

  await test.step("arrows and letters move through a menu, and leaving it returns to its button", async () => {
    await more.press("Enter");
    await expect(item("Share by link")).toBeFocused();
    await press("ArrowUp");
    await expect(item("Delete")).toBeFocused();
    await press("ArrowDown", "s", "c");
    await expect(item("Schedule and thresholds")).toBeFocused();
    for (const key of ["Escape", "Tab", "Shift+Tab"]) {
      await press(key);
      await expect(page.getByRole("menu")).toBeHidden();
      await expect(more).toBeFocused();
      await press("ArrowDown");
      await expect(page.getByRole("menu", { name: "More actions" })).toBeVisible();
    }
  });

  await test.step("a toast's action is within reach", async () => {
    await item("Mute for me").press("Space");
    await expect(page.getByText(/^Muted /)).toBeVisible();
    await press("Alt+t", "Tab", "Enter");
    await expect(page.getByText(/^Unmuted /)).toBeVisible();
    await expect(page.getByText(/^Muted /)).toBeHidden();
    await expect(more).toBeFocused();
  });

  await test.step("a dialog whose code cannot be fetched says so, and opens once it can", async () => {
    await context.setOffline(true);
    await more.click();
    await item("Delete").click();
    await expect(page.getByText("This could not be opened.")).toBeVisible();
    await context.setOffline(false);
    await more.click();
    await item("Delete").click();
    await page.getByRole("alertdialog").getByRole("button", { name: "Cancel" }).click();
    await expect(more).toBeFocused();
  });

  await test.step("a filter's panel stays on a phone's screen, and closes on a press elsewhere", async () => {
    await page.setViewportSize({ width: 390, height: 700 });
    await page.goto("/reports", { waitUntil: "networkidle" });
    await page.getByRole("button", { name: "Time" }).click();
    const panel = page.getByRole("dialog", { name: "Time" });
    await expect(panel).toBeInViewport({ ratio: 1 });
    await page.mouse.click(195, 24);
    await expect(panel).toBeHidden();
  });
});
