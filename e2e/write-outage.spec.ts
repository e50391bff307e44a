import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, test } from "./fixtures";

test("every page says when the store takes no writes, and stops when it does again", async ({
  app,
  page,
  member,
}) => {
  await member.use(page);
  await page.clock.install();
  await page.goto("/agents");
  const notice = page.getByRole("alert").filter({ hasText: "are being refused" });
  const expectNotices = (count: number) =>
    expect(async () => {
      await page.clock.fastForward(15_000);
      expect(await notice.count()).toBe(count);
    }).toPass();

  const other = new Database(join(app.env.DEBRIEF_DATA_DIR ?? "", "debrief.db")).exec("BEGIN IMMEDIATE");
  await expectNotices(1);
  await page.goto("/reports");
  await expect(notice).toContainText("locked by another program");
  // An open page would notice, and leave for the sign-in page by itself.
  await page.goto("about:blank");
  await page.context().clearCookies();
  await page.goto("/login");
  await expectNotices(1);

  other.close();
  await expectNotices(0);
});
