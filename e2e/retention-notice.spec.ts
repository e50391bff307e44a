import { join } from "node:path";
import Database from "better-sqlite3";
import { DAY } from "@/core/time";
import { expect, test } from "./fixtures";

test("admins, and only they, see why nothing is being deleted", async ({ app, page, member }) => {
  await app.stop();
  const store = new Database(join(app.env.DEBRIEF_DATA_DIR ?? "", "debrief.db"));
  store.prepare("UPDATE store SET last_sweep_at = ?").run(Date.now() - 30 * DAY);
  store.close();
  await app.start();

  const notice = page.getByText("more than a week after the last sweep");
  await expect(async () => {
    await page.goto("/agents");
    expect(await notice.count()).toBe(1);
  }).toPass();

  await page.goto("/settings/storage");
  // This is drawn once the page's scripts run.
  await page.getByText("Nothing is stored yet").waitFor();
  await page.getByLabel("Keep numbers").selectOption("as long as their reports");
  await expect(page.getByRole("alertdialog")).toContainText("once deleting resumes, after");
  await page.goto("/agents");

  await member.use(page);
  await page.reload();
  await expect(page.getByText("No agents yet")).toBeVisible();
  await expect(notice).toHaveCount(0);
});
