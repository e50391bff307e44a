import { aReport } from "#test/examples";
import { linksIn, startMailServer, unsubscribeLinkOf } from "#test/mail-server";
import { expect, test as base } from "./fixtures";

const test = base.extend<{ smtp: Awaited<ReturnType<typeof startMailServer>> }>({
  async smtp({ timezoneId: _ }, provide) {
    const smtp = await startMailServer();
    await provide(smtp);
    await smtp.stop();
  },
  settings: ({ smtp }, provide) => provide({ ...smtp.env, DEBRIEF_LOG_LEVEL: "debug" }),
});
test.use({ timezoneId: "Europe/Berlin" });

test("a person sets up a digest and alerts, sees an outage of the mail server end, and unsubscribes", async ({
  app,
  page,
  admin,
  scout,
  smtp,
}) => {
  await page.goto("/settings/mail");
  await page.getByRole("button", { name: "Set up a digest" }).click();
  await page.getByRole("button", { name: "Saturday" }).click();
  await page.getByLabel("Time", { exact: true }).fill("07:30");
  await page.getByRole("dialog").getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("Fridays and Saturdays at 07:30")).toBeVisible();
  expect((await admin.api.digest.get.query()).digest).toMatchObject({
    cron: "30 7 * * 1,2,3,4,5,6",
    timezone: "Europe/Berlin",
  });

  await page.getByRole("checkbox", { name: "Late" }).click();
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("Saved.")).toBeVisible();

  await smtp.stop();
  await scout.api.reports.create.mutate(aReport({ status: "error", title: "Disk is full" }));
  await page.getByRole("button", { name: "Send now" }).click();
  await expect(page.getByText("Your mail is not getting through")).toBeVisible();
  await smtp.restart();
  await expect(page.getByText("The last was sent")).toBeVisible({ timeout: 60_000 });
  await expect(page.getByText("Your mail is not getting through")).toBeHidden();
  expect(smtp.messages[0].text).toContain("Disk is full");

  await page.goto("about:blank");
  await page.context().clearCookies();
  await page.goto(unsubscribeLinkOf(smtp.messages[0]));
  await expect(page.getByRole("heading", { name: "Stop getting your digest by mail?" })).toBeVisible();
  expect((await admin.api.digest.get.query()).digest).not.toBeNull();
  await page.getByRole("button", { name: "Unsubscribe" }).click();
  await expect(page.getByText("You will no longer get your digest")).toBeVisible();
  expect((await admin.api.digest.get.query()).digest).toBeNull();
  expect((await admin.api.mail.get.query()).attention_kinds).toEqual(["late"]);
  expect(app.output()).toContain("/api/auth/unsubscribe");
  expect(app.output()).not.toContain(unsubscribeLinkOf(smtp.messages[0]).slice(-32));
});

test("an admin invites by mail, and a forgotten password is reset from the sign-in page", async ({
  page,
  admin,
  smtp,
}) => {
  await page.goto("/settings/people");
  await page.getByRole("button", { name: "Invite" }).click();
  await page.getByLabel("Email").fill("new@example.com");
  await page.getByRole("button", { name: "Send invitation" }).click();
  await expect(page.getByText("An invitation is on its way to new@example.com")).toBeVisible();
  await expect.poll(() => smtp.to("new@example.com").length).toBe(1);

  await page.goto("about:blank");
  await page.context().clearCookies();
  await page.goto("/login");
  await page.getByRole("link", { name: "Forgot your password?" }).click();
  await expect(page.getByRole("heading", { name: "Reset your password" })).toBeVisible();
  await page.getByLabel("Email").fill(admin.email);
  await page.getByRole("button", { name: "Mail me a link" }).click();
  await expect(page.getByText("a link is on its way")).toBeVisible();
  await expect.poll(() => smtp.to(admin.email).length).toBe(1);

  await page.goto(linksIn(smtp.to(admin.email)[0])[0]);
  await page.getByLabel(/^(New )?password/i).fill("a password to remember");
  await page.getByRole("radio", { name: /^No/ }).click();
  await page.getByRole("button", { name: "Set password" }).click();
  await expect(page.getByRole("link", { name: "Overview" })).toBeVisible();
});
