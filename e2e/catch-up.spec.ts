import { bearer, clients } from "#test/clients";
import { stoppedClock } from "#test/clock";
import { file } from "#test/series";
import { withoutNext } from "#test/without-next";
import { DAY, HOUR, MINUTE } from "@/core/time";
import { startServer } from "@/server/main";
import { axeFaults } from "./axe";
import { expect, test } from "./fixtures";

const OTHERS = ["billing", "crawler", "docs", "hiring", "legal", "renewals", "social", "support"];

test("after three days away, a person learns where twelve agents stand from the first screen of a phone @postgres", async ({
  app,
  admin,
  page,
}) => {
  test.slow();
  const agents = await Promise.all(
    ["uptime", "importer", "backup", "buyer", ...OTHERS].map((name) => admin.agent(name)),
  );
  const { key } = await admin.api.account.createKey.mutate({});

  // The absence is lived through on the same store, by a server whose clock the test moves.
  await app.stop();
  const clock = stoppedClock(new Date(Date.now() - 3 * DAY - HOUR).toISOString());
  const past = await startServer({ env: app.env, clock, jobs: [], startPages: withoutNext });
  const { publicUrl } = past.runtime.settings;
  const [uptime, importer, backup, buyer, ...others] = agents.map((agent) =>
    clients(publicUrl, bearer(agent.key)),
  );
  const check = (up: number) =>
    file(
      uptime,
      { up },
      up === 3 ? { title: "All 3 endpoints up" } : { title: "Checkout is down", status: "error" },
    );
  const daily = async (errors: number) => {
    await file(importer, { errors }, { title: "Nightly import" });
    for (const other of others) await file(other, { open: 4 }, { title: "Daily count" });
  };

  await Promise.all([check(3), daily(3)]);
  const { catchUp: onFriday } = clients(publicUrl, bearer(key)).api;
  await onFriday.markRead.mutate({ as_of: (await onFriday.get.query({})).as_of });
  for (let hour = 1; hour <= 72; hour++) {
    clock.advance(HOUR);
    await check(hour === 69 ? 2 : 3);
    if (hour % 24 === 0) await daily(40);
  }
  await file(backup, { copied: 0 }, { title: "The backup disk is full", status: "error" });
  clock.advance(MINUTE);
  await file(
    buyer,
    { price_usd: 900 },
    { title: "Renewal", question: "Renew the domain?", options: ["Yes", "No"] },
  );
  await file(buyer, { lowest: 850 }, { title: "Three quotes", report_type: "office.quotes" });
  await past.stop();
  await app.start();

  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto("/");
  const catchUp = page.getByRole("region", { name: "Catch-up" });
  const rowsOf = (name: string) => catchUp.getByRole("region", { name }).getByRole("listitem");
  const routine = catchUp.locator("summary");
  const moved = [/^Errors 3 → 40importer · Nightly import · 3 reports, all OK/, /^Three quotes · Lowest 850/];
  await expect(rowsOf("Needs you")).toHaveText([/^Renew the domain\?/, /^The backup disk is full/]);
  await expect(rowsOf("Came and went")).toHaveText([/^Checkout is down · Recovered after 60 minutes/]);
  await expect(rowsOf("What moved")).toHaveText(moved);
  await expect(routine).toContainText("uptime: 72 reports, 1 flagged · ");
  await expect(routine).toBeInViewport({ ratio: 1 });
  await routine.click();
  await expect(catchUp.getByRole("list", { name: "Routine" }).getByRole("listitem")).toHaveCount(9);
  expect(await axeFaults(page, '[aria-label="Catch-up"]')).toEqual([]);

  await test.step("loading the page has lost nothing, and an entry opens on the same comparison", async () => {
    await page.reload();
    await expect(rowsOf("What moved")).toHaveText(moved);
    const noted = page.waitForResponse(/changes\.visit/);
    await catchUp.getByRole("link", { name: /^Errors 3 → 40/ }).click();
    await expect(page).toHaveURL(/\/reports\/.*against=/);
    await expect(page.getByText("Errors 3 → 40").first()).toBeVisible();
    await noted;
    await page.goBack();
    await expect(rowsOf("What moved")).toHaveText(moved.slice(1));
  });

  await test.step("one entry is marked as read, for good", async () => {
    await rowsOf("Came and went").getByRole("button", { name: "Mark as read" }).press("Enter");
    await expect(rowsOf("Came and went")).toHaveCount(0);
    await expect(rowsOf("What moved").first().getByRole("link")).toBeFocused();
    await page.reload();
    await expect(routine).not.toContainText("uptime");
  });

  await test.step("a report that arrives moves nothing, and survives marking all as read", async () => {
    const drawn = await catchUp.boundingBox();
    await file(agents[1], { errors: 400 }, { title: "Nightly import" });
    await expect(catchUp.getByRole("button", { name: /^(Show what is new|New: )/ })).toBeVisible();
    expect(await catchUp.boundingBox()).toEqual(drawn);

    await catchUp.getByRole("button", { name: "Mark all as read" }).click();
    await expect(rowsOf("What moved")).toHaveText([/^Errors 40 → 400/]);
    await expect(rowsOf("Needs you").first()).toContainText("Renew the domain?");
  });

  await test.step("a span in the URL shows what has been read too", async () => {
    await catchUp.getByLabel("Span").selectOption("7 days");
    await expect(page).toHaveURL("/?hours=168");
    await expect(rowsOf("Came and went")).toHaveCount(1);
    await page.reload();
    await expect(rowsOf("What moved").filter({ hasText: "Errors 3 → 400" })).toBeVisible();
    await page.goBack();
    await expect(rowsOf("Came and went")).toHaveCount(0);
  });
});

test("a first report is shown once, and the catch-up appears with the second", async ({ page, scout }) => {
  await file(scout, { errors: 3 });
  await page.goto("/");
  const catchUp = page.getByRole("region", { name: "Catch-up" });
  await expect(catchUp.getByRole("listitem")).toHaveText([/^Nothing needs you/]);
  await expect(catchUp.getByRole("button").or(catchUp.getByLabel("Span"))).toHaveCount(0);

  await file(scout, { errors: 40 });
  await catchUp.getByRole("button", { name: "Show what is new" }).click();
  await expect(catchUp.getByRole("region", { name: "What moved" })).toContainText("Errors 3 → 40");
  await expect(catchUp.getByRole("button", { name: "Mark all as read" })).toBeVisible();
});

test("what needs a person stays current in its place, and a deleted report's words leave at once", async ({
  page,
  admin,
  scout,
}) => {
  await file(scout, { free: 0 }, { title: "Disk is full", status: "error", subject: "eu" });
  const secret = await file(scout, { n: 1 }, { title: "A secret", report_type: "ops.notes" });
  await page.goto("/");
  const catchUp = page.getByRole("region", { name: "Catch-up" });
  const needsYou = catchUp.getByRole("region", { name: "Needs you" }).getByRole("listitem");

  await file(scout, { free: 9 }, { subject: "eu" });
  await file(scout, { up: 0 }, { title: "Checkout is down", status: "error", subject: "us" });
  await expect(needsYou).toHaveText([/^Disk is fullNo longer open/]);
  await catchUp.getByRole("button", { name: "New: Checkout is down" }).click();
  await expect(needsYou).toHaveText([/^Checkout is downError/]);

  await expect(catchUp).toContainText("A secret");
  await admin.api.reports.delete.mutate({ id: secret });
  await expect(catchUp).not.toContainText("A secret");
});
