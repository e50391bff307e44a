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

test("a person adds a webhook, tests it, reads its log, edits it and deletes it", async ({
  page,
  scout,
  receiver,
}) => {
  await page.goto("/settings/webhooks");
  await page.getByRole("button", { name: "Add a webhook" }).click();
  await page.getByRole("radio", { name: "Signed JSON" }).click();
  await page.getByLabel("URL").fill(receiver.url);
  await page.getByRole("checkbox", { name: "Empty" }).click();
  await page.getByRole("button", { name: "Add webhook" }).click();
  const secret = await page.getByRole("group", { name: "signing secret" }).innerText();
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
  await page.getByRole("button", { name: "Save" }).click();
  await expect(row).toContainText("new ops.* reports");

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
  await expect.poll(() => receiver.requests.length, { timeout: 45_000 }).toBe(2);
  expect(new Set(receiver.requests.map(({ headers }) => headers["webhook-id"])).size).toBe(1);
});
