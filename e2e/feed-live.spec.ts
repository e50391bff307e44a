import { setTimeout as sleep } from "node:timers/promises";
import { aReport } from "#test/examples";
import { fileMany, openReport, rows, visit } from "./feed-page";
import { expect, test } from "./fixtures";

test.use({ settings: { DEBRIEF_RATE_LIMIT: "0" } });

test("new reports wait while the person reads further down", async ({ page, scout }) => {
  await fileMany(scout, 40);
  await visit(page, "/reports");
  const reading = rows(page).filter({ hasText: "Run 20." });
  await reading.scrollIntoViewIfNeeded();
  const place = await reading.boundingBox();

  await fileMany(scout, 2, "Fresh");
  const button = page.getByRole("button", { name: "2 new reports" });
  await expect(button).toBeInViewport();
  expect(await reading.boundingBox()).toEqual(place);

  await button.click();
  await expect(rows(page).first()).toContainText("Fresh 2.");
  await expect(rows(page).first()).toBeInViewport();
  await expect(rows(page)).toHaveCount(42);
});

test("an open search shows a large report that is filed meanwhile", async ({ page, scout }) => {
  await visit(page, "/reports?search=aardvark");
  const words = Array.from({ length: 12_000 }, (_, index) => `w${index}`).join(" ");
  await fileMany(scout, 1, "Unrelated");
  await scout.api.reports.create.mutate(aReport({ title: "Large", payload: { text: `${words} aardvark` } }));
  await expect(rows(page)).toHaveText([/Large/]);
});

test("a deleted report leaves the list, and says so where it is open", async ({ page, admin, scout }) => {
  const [id = ""] = await fileMany(scout, 2);
  await visit(page, `/agents/scout?report=${id}`);
  await expect(openReport(page)).toContainText("Run 1.");
  await admin.api.reports.delete.mutate({ id });
  await expect(rows(page)).toHaveText([/Run 2\./]);
  await expect(openReport(page)).toContainText("This report is not here");
});

test("reports come with a share, and go with it", async ({ page, admin, scout, member }) => {
  await fileMany(scout, 2);
  await member.use(page);
  await visit(page, "/reports");
  await admin.api.agents.share.mutate({ name: "scout", email: member.email });
  await rows(page).first().click();
  await expect(openReport(page)).toContainText("Run 2.");

  await admin.api.agents.unshare.mutate({ name: "scout", email: member.email });
  await expect(page.getByText("No reports yet")).toBeVisible();
  await expect(openReport(page)).toContainText("This report is not here");
});

test("a page says that it is offline, and catches up after a restart", async ({
  app,
  page,
  admin,
  scout,
}) => {
  // Keeps the page from reconnecting until it has missed something.
  let isReachable = true;
  await page.routeWebSocket(
    /socket\.io/,
    (socket) => void (isReachable ? socket.connectToServer() : socket.close()),
  );
  const [id = ""] = await fileMany(scout, 2);
  await page.goto("/reports");
  await fileMany(scout, 1, "Heard");
  await expect(rows(page)).toHaveCount(3);

  isReachable = false;
  await app.stop();
  await expect(page.getByText("Offline.")).toBeVisible();
  await app.start();
  await admin.api.reports.delete.mutate({ id });
  await fileMany(scout, 1, "Missed");

  isReachable = true;
  await expect(rows(page)).toHaveText([/Missed 1/, /Heard 1/, /Run 2/]);
  await expect(page.getByText("Offline.")).toBeHidden();
});

test("at 200 reports a second the feed asks at most once a second, and takes input", async ({
  page,
  scout,
}) => {
  await visit(page, "/reports");
  await fileMany(scout, 1, "First");
  await expect(rows(page)).toHaveCount(1);

  const asked: string[] = [];
  // Whatever is filed, health is checked on a timer, and a menu fetches its script when it first opens.
  const isUnrelated = (url: string) => /\/system\.health\?|\/_next\/static\//.test(url);
  page.on("request", (request) => isUnrelated(request.url()) || asked.push(request.url()));
  const started = Date.now();
  for (let tenth = 1; tenth <= 80; tenth++) {
    await fileMany(scout, 20, `Burst ${tenth}, run`);
    await sleep(started + tenth * 100 - Date.now());
    if (tenth === 40) await page.getByRole("button", { name: "Status" }).click();
  }
  await expect(page.getByRole("option", { name: "Warning" })).toBeVisible();
  await scout.api.reports.create.mutate(aReport({ title: "Last" }));
  await expect(rows(page).first()).toContainText("Last");

  // A ceiling, so a slow machine only makes it easier to meet.
  expect(asked.length).toBeLessThanOrEqual(Math.ceil((Date.now() - started) / 1000));
  expect(await rows(page).count()).toBeLessThanOrEqual(300);
});
