import { text } from "node:stream/consumers";
import type { Page } from "playwright/test";
import { aReport } from "#test/examples";
import { expect, test } from "./fixtures";
import { accounts, chooseAction, column, openReport } from "./report-page";

/** All that the server sends to a page, and all of its requests that a log or another site could read. */
async function record(page: Page) {
  const received: string[] = [];
  const exposed: string[] = [];
  await page.route("**/*", async (route) => {
    const request = route.request();
    exposed.push(request.url().split("#")[0] ?? "", request.headers().referer ?? "");
    const response = await route.fetch();
    received.push(JSON.stringify(response.headers()), await response.text());
    await route.fulfill({ response });
  });
  page.on("websocket", (socket) => {
    exposed.push(socket.url());
    socket.on("framereceived", ({ payload }) => received.push(String(payload)));
  });
  return { received, exposed };
}

async function download(page: Page, item: string) {
  await page.getByRole("button", { name: "Export" }).click();
  const saved = page.waitForEvent("download");
  await page.getByRole("menuitem", { name: item }).first().click();
  return text(await (await saved).createReadStream());
}

test.use({ settings: { DEBRIEF_LOG_LEVEL: "debug" } });

test("a visitor gets what the owner previewed, nothing from any other report, and only until it is revoked @postgres", async ({
  app,
  page,
  browser,
  admin,
  scout,
}) => {
  const weekly = (title: string, spend: number, rows: object[]) => ({
    title,
    payload: { spend, orders: 3, accounts: rows },
  });
  const dropped = { name: "Zanzibar Imports", revenue: "$5", plan: "team" };
  const earlier = await scout.api.reports.create.mutate(
    aReport({ ...weekly("Quokka week", 73519.37, [dropped, ...accounts(250)]), status: "error" }),
  );
  const ledger = await admin.agent("pangolin");
  const elsewhere = await ledger.api.reports.create.mutate(aReport({ title: "Narwhal payroll" }));
  const id = await openReport(page, scout, {
    ...weekly("Accounts this week", 1250, accounts(250)),
    question: "Shall I bill Okapi rates?",
  });
  await admin.api.questions.answer.mutate({ id, text: "Yes, Gecko agreed" });
  const { series_id, user_id } = await admin.api.reports.summary.query({ id });
  await admin.api.seriesSettings.update.mutate({
    id: series_id ?? "",
    numbers: [{ metric: "spend", unit: "EUR" }],
  });
  await admin.api.notes.create.mutate({ id, text: "Ocelot: do not tell the client" });

  await chooseAction(page, "Share by link");
  await expect(page.getByText("What they will see")).toBeVisible();
  await expect(page.getByRole("article")).toContainText("1,250 EUR");
  const words = (on: Page) =>
    on.getByRole("article").locator("h1, h2, dl, th, tbody tr:first-child").allInnerTexts();
  const previewed = await words(page);
  await page.getByLabel("Who it is for").fill("Tapir Ltd");
  await page.getByRole("button", { name: "Make link" }).dblclick();
  const url = (await page.getByRole("dialog").getByRole("group", { name: "link" }).innerText()).trim();
  await page.getByRole("button", { name: "Done" }).click();
  expect((await admin.api.links.list.query()).links).toHaveLength(1);

  const visitor = await browser.newPage();
  const { received, exposed } = await record(visitor);
  // A full stop is what a sentence in a mail leaves on it.
  const response = await visitor.goto(`${url}.`);
  expect(response?.headers()).toMatchObject({
    "referrer-policy": "no-referrer",
    "x-robots-tag": "noindex, nofollow",
  });
  await expect(visitor).toHaveTitle("Accounts this week");
  expect(await words(visitor)).toEqual(previewed);

  const later = await scout.api.reports.create.mutate(aReport(weekly("Axolotl week", 86421.59, [dropped])));
  await visitor.getByRole("button", { name: "Revenue" }).click();
  await expect(column(visitor, 1).first()).toHaveText("$1");
  await visitor.reload();
  await expect(column(visitor, 1).first()).toHaveText("$1");
  await visitor
    .getByRole("group", { name: "Accounts" })
    .evaluate((table) => table.scrollTo(0, table.scrollHeight));
  await expect(column(visitor, 1).last()).toHaveText("$250");
  await column(visitor, 0).last().click();
  await expect(visitor.getByRole("dialog")).toContainText("$250");
  await visitor.keyboard.press("Escape");
  const files = [
    await download(visitor, "CSV"),
    await download(visitor, "Markdown"),
    await download(visitor, "JSON"),
  ];
  for (const file of files) expect(file).toContain("Account 250");

  await page.reload();
  await expect(page.getByRole("row", { name: /Tapir Ltd/ })).not.toContainText("Never");
  await page.getByRole("button", { name: "Revoke Tapir Ltd" }).click();
  await page.getByRole("button", { name: "Revoke link" }).click();
  await expect(visitor.getByText("This link has ended")).toBeVisible();
  expect(await visitor.content()).not.toContain("Account");

  const everything = [...received, ...files].join("\n");
  expect(everything).toContain('"title":"Accounts this week"');
  const secrets = [
    ...[
      "Quokka",
      "Zanzibar",
      "73519",
      "Narwhal",
      "Axolotl",
      "86421",
      "Ocelot",
      "Okapi",
      "Gecko",
      "Tapir",
      "pangolin",
      "scout",
    ],
    ...[earlier.report_id, elsewhere.report_id, later.report_id, series_id ?? "", user_id, admin.email],
  ];
  expect(secrets.filter((secret) => everything.includes(secret))).toEqual([]);
  expect(app.output()).toContain("/shared");
  expect([...exposed, app.output()].filter((each) => each.includes(url.slice(-48)))).toEqual([]);
  await visitor.close();
});

test("the browser's own Print has every row and column, and an admin's switch ends the link", async ({
  page,
  browser,
  admin,
  scout,
}) => {
  const months = Array.from({ length: 12 }, (_, index) => `month_${index + 1}`);
  const rows = accounts(1200).map(({ name }, row) => ({
    name,
    ...Object.fromEntries(months.map((month, index) => [month, 1_000_000_000 + 1000 * row + index])),
  }));
  const { report_id: id } = await scout.api.reports.create.mutate(aReport({ payload: { accounts: rows } }));
  const visitor = await browser.newPage();
  await visitor.goto((await admin.api.links.create.mutate({ id })).url);
  await page.goto(`/reports/${id}`);

  for (const reader of [visitor, page])
    await expect(async () => {
      const printed = await reader.evaluate(() => {
        dispatchEvent(new Event("beforeprint"));
        const bands = [...document.querySelectorAll("table")].map(({ tBodies: [body] }) => ({
          rows: body?.rows.length,
          last: [...(body?.lastElementChild?.children ?? [])].map((cell) => cell.textContent).filter(Boolean),
        }));
        dispatchEvent(new Event("afterprint"));
        return bands;
      });
      expect(printed.length).toBeGreaterThan(1);
      for (const { rows: count, last } of printed) expect([count, last[0]]).toEqual([1200, "Account 1200"]);
      expect(printed.flatMap(({ last }) => last.slice(1))).toHaveLength(months.length);
    }).toPass();

  await page.goto("/settings/links");
  await page.getByRole("switch", { name: "Allow public links" }).click();
  await page.getByRole("button", { name: "End all links" }).click();
  await expect(page.getByText("Links are turned off")).toBeVisible();
  await expect(visitor.getByText("This link has ended")).toBeVisible();
  await visitor.close();
});
