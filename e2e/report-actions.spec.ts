import { text } from "node:stream/consumers";
import { aReport, examples } from "#test/examples";
import { expect, test } from "./fixtures";
import { accounts, chooseAction, column, openReport } from "./report-page";

test("a report's first screen is in the HTML", async ({ page, scout }) => {
  const { url } = await scout.api.reports.create.mutate(examples.leads);
  const html = await (await page.request.get(url)).text();
  expect(html).toContain(">Alder Freight<");
});

test("raw JSON has an address of its own, and Back returns", async ({ page, scout }) => {
  await openReport(page, scout, examples.health);
  await chooseAction(page, "Raw JSON");
  await expect(page.getByText("cost_usd")).toBeVisible();
  await expect(page).toHaveURL(/raw/);
  await page.goBack();
  await expect(page.getByRole("term").first()).toHaveText("Uptime");
});

test("a manager pins a report, and deletes it only after confirming", async ({ page, admin, scout }) => {
  const id = await openReport(page, scout, examples.health);
  await chooseAction(page, /^Pin/);
  await expect(page.getByText("Pinned", { exact: true })).toBeVisible();

  await chooseAction(page, "Delete");
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByRole("button", { name: "More actions" })).toBeFocused();
  expect(await admin.api.reports.get.query({ id })).toMatchObject({ pinned: true });

  await chooseAction(page, "Delete");
  await page.getByRole("button", { name: "Delete report" }).click();
  await expect(page.getByText("This report is not here")).toBeVisible();
  await expect(admin.api.reports.get.query({ id })).rejects.toMatchObject({ data: { code: "NOT_FOUND" } });
});

test("a member sees a report once it is shared, and cannot change it", async ({
  page,
  admin,
  scout,
  member,
}) => {
  const { url } = await scout.api.reports.create.mutate(examples.health);
  await member.use(page);
  await page.goto(url);
  await expect(page.getByText("This report is not here")).toBeVisible();
  expect(await page.content()).not.toContain("Fleet health");

  await admin.api.agents.share.mutate({ name: scout.name, email: member.email });
  await page.reload();
  await expect(page.getByText("99.94%")).toBeVisible();
  await page.locator("article header time[title]").first().waitFor();
  await page.getByRole("button", { name: "More actions" }).click();
  await expect(page.getByRole("menuitem")).toHaveText(["Raw JSON", "Schedule and thresholds", "Mute for me"]);
});

test("a table downloads as CSV", async ({ page, scout }) => {
  await openReport(page, scout, examples.leads);
  await page.getByRole("button", { name: "Export" }).click();
  const download = page.waitForEvent("download");
  await page.getByRole("menuitem", { name: "CSV" }).click();
  expect(await text(await (await download).createReadStream())).toContain("Café Müller");
});

test("copying works without the clipboard API, as on plain HTTP", async ({ page, context, scout }) => {
  await context.grantPermissions(["clipboard-read"]);
  await page.addInitScript(() => Object.defineProperty(window, "isSecureContext", { value: false }));
  await openReport(page, scout, examples.brief);
  await page.getByRole("button", { name: "Export" }).click();
  await page.getByRole("menuitem", { name: "Copy as Markdown" }).click();
  await expect(page.getByText("Copied to the clipboard")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain("**One decision today:**");
});

test("printing waits for the rows that the screen had not loaded", async ({ page, scout }) => {
  await openReport(page, scout, { payload: { accounts: accounts(350) } });
  const rowsPrinted = page.evaluate(
    () =>
      new Promise(
        (resolve) => (window.print = () => resolve(document.querySelectorAll("article tbody tr").length)),
      ),
  );
  await page.getByRole("button", { name: "Export" }).click();
  await page.getByRole("menuitem", { name: /^Print/ }).click();
  expect(await rowsPrinted).toBe(350);

  await page.emulateMedia({ media: "print" });
  await expect(column(page, 0).last()).toHaveText("Account 350");
  await expect(page.getByRole("button", { name: "Export" })).toBeHidden();
});

test("the browser's own Print gets every row of a report that is open beside the feed", async ({
  page,
  scout,
}) => {
  const { report_id } = await scout.api.reports.create.mutate(
    aReport({ payload: { accounts: accounts(350) } }),
  );
  const loaded = page.waitForResponse(/views\.rows/);
  await page.goto(`/reports?report=${report_id}`);
  await (await loaded).finished();

  // It cannot wait, so the rows are counted in the same task as its event.
  const printed = () =>
    page.evaluate(() => {
      dispatchEvent(new Event("beforeprint"));
      const { length } = document.querySelectorAll("article tbody tr");
      dispatchEvent(new Event("afterprint"));
      return length;
    });
  await expect.poll(printed).toBe(350);
});
