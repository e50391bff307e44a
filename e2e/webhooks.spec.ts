import { Webhook } from "standardwebhooks";
import { bearer, clients } from "#test/clients";
import { aReport } from "#test/examples";
import { spawnServer } from "#test/process";
import { startReceiver } from "#test/receiver";
import { expect, test as base } from "./fixtures";

const test = base.extend<{ receiver: Awaited<ReturnType<typeof startReceiver>> }>({
  async receiver({ app: _stopsLast }, provide) {
    const receiver = await startReceiver();
    await provide(receiver);
    receiver.close();
  },
});
test.use({ settings: { DEBRIEF_WEBHOOK_ALLOW_PRIVATE: "true" } });

test("a person adds a webhook, tests it, reads its log, edits it, sees it fail and deletes it", async ({
  page,
  admin,
  scout,
  receiver,
}) => {
  await page.goto("/settings/webhooks");
  await page.getByRole("button", { name: "Add a webhook" }).click();
  await page.getByLabel("URL").fill("https://discord.com/api/webhooks/1/x");
  await expect(page.getByRole("radio", { name: "Discord" })).toBeChecked();
  await page.getByRole("radio", { name: "Signed JSON" }).click();
  await page.getByLabel("URL").fill(receiver.url);
  await page.getByRole("checkbox", { name: "Empty" }).click();
  await page.mouse.click(5, 5);
  // Two presses before the page can show that it is busy.
  await page
    .getByRole("button", { name: "Add webhook" })
    .evaluate((button: HTMLElement) => [button.click(), button.click()]);
  const shownSecret = page.getByRole("group", { name: "signing secret" });
  const secret = await shownSecret.innerText();
  // Neither Escape, a click outside nor the second half of a double click takes the secret away.
  await page.keyboard.press("Escape");
  await page.mouse.click(5, 5);
  await page.getByRole("button", { name: "Done" }).dispatchEvent("click", { detail: 2 });
  await expect(shownSecret).toBeVisible();
  expect((await admin.api.webhooks.list.query()).webhooks).toHaveLength(1);
  await page.getByRole("button", { name: "Done" }).click();
  const row = page.getByRole("list", { name: "Webhooks" });
  await expect(row).toContainText("Late, Flagged, Threshold");
  await expect(row).not.toContainText("Empty");

  await page.getByRole("button", { name: "Send a test" }).click();
  await expect(page.getByText("The test arrived")).toBeVisible();
  const [{ body, headers }] = receiver.requests;
  expect(new Webhook(secret).verify(body, headers)).toMatchObject({ type: "test" });

  await scout.api.reports.create.mutate(aReport({ status: "error" }));
  await page.getByRole("button", { name: "Deliveries" }).click();
  await expect(page.getByRole("row", { name: /attention.opened.*Delivered/ })).toBeVisible();
  await page.keyboard.press("Escape");

  await page.getByRole("button", { name: /^More actions/ }).click();
  await page.getByRole("menuitem", { name: "Edit" }).click();
  await page.getByLabel("New reports").fill("ops.*");
  await page.getByRole("checkbox", { name: "Send reports with their content" }).click();
  await page.getByRole("radio", { name: "Only some" }).click();
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("Choose at least one agent")).toBeVisible();
  await page.getByRole("checkbox", { name: "scout" }).click();
  await page.getByRole("button", { name: "Save" }).click();
  await expect(row).toContainText("new ops.* reports, with content · only from scout");

  await page.getByRole("button", { name: /^More actions/ }).click();
  await page.getByRole("menuitem", { name: "Replace the secret" }).click();
  await page.getByRole("button", { name: "Replace secret" }).dblclick();
  await expect(shownSecret).toHaveText(/^whsec_/);
  const newSecret = await shownSecret.innerText();
  await page.getByRole("button", { name: "Done" }).click();

  receiver.answer = (response) => response.writeHead(410).end();
  await scout.api.reports.create.mutate(aReport({ report_type: "ops.health" }));
  await expect(row).toContainText("Stopped");
  const last = receiver.requests.at(-1);
  expect(new Webhook(newSecret).verify(last.body, last.headers)).toMatchObject({ type: "report.filed" });
  receiver.answer = (response) => response.writeHead(503).end();
  await page.getByRole("button", { name: "Resume" }).click();
  await expect(row).not.toContainText("Stopped");
  await scout.api.reports.create.mutate(aReport({ report_type: "ops.health" }));
  await expect(row).toContainText("Failing");

  await page.getByRole("button", { name: /^More actions/ }).click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await page.getByRole("button", { name: "Delete webhook" }).click();
  await expect(page.getByText("No webhooks")).toBeVisible();
});

test("a delivery that was in flight at kill -9 is sent again under the same id", async ({
  app,
  admin,
  scout,
  receiver,
}) => {
  await admin.api.webhooks.create.mutate({ url: receiver.url });
  await app.stop();
  receiver.answer = () => undefined;
  const toRemove = await spawnServer(app.env);
  try {
    await clients(toRemove.url, bearer(scout.key)).api.reports.create.mutate(aReport({ status: "error" }));
    await expect.poll(() => receiver.requests.length).toBe(1);
  } finally {
    await toRemove.stop("SIGKILL");
  }

  receiver.answer = (response) => response.end();
  await app.start();
  await expect.poll(() => receiver.requests.length, { timeout: 90_000 }).toBe(2);
  expect(new Set(receiver.requests.map(({ headers }) => headers["webhook-id"])).size).toBe(1);
});
