import { join } from "node:path";
import Database from "better-sqlite3";
import { bearer, clients, PASSWORD, signIn } from "#test/clients";
import { aReport } from "#test/examples";
import { DAY } from "@/core/time";
import { visit } from "./feed-page";
import { expect, test } from "./fixtures";
import { actOn, signInByForm, takeSecret } from "./people-page";

test("from an invitation to a shared agent to deactivation @postgres", async ({
  app,
  page,
  browser,
  scout,
}) => {
  await visit(page, "/settings/people");
  await page.getByRole("button", { name: "Invite" }).click();
  await page.getByLabel("Email").fill("Colleague@Example.com");
  await page.getByRole("button", { name: "Make link" }).click();
  await expect(page.getByRole("dialog")).toContainText("works only on the server itself");
  const link = await takeSecret(page, "link");
  const row = page.getByRole("row", { name: "colleague@example.com" });
  await expect(row).toContainText("Invited");

  const theirs = await (await browser.newContext({ baseURL: app.url })).newPage();
  await theirs.goto(link);
  await theirs.getByLabel("Password").fill(PASSWORD);
  await theirs.getByRole("button", { name: "Set password" }).click();
  await theirs.waitForURL("/");
  const colleague = clients(app.url, await signIn(app.url, "colleague@example.com"));
  const ledger = clients(app.url, bearer((await colleague.api.agents.create.mutate({ name: "ledger" })).key));
  await ledger.api.reports.create.mutate(aReport({ title: "Books closed" }));
  await scout.api.reports.create.mutate(aReport({ title: "Leads of the week" }));

  await visit(theirs, "/settings/people");
  await expect(theirs.getByText("This page is for admins")).toBeVisible();
  await visit(theirs, "/agents");
  await expect(theirs.getByRole("link", { name: "ledger" })).toBeVisible();
  await expect(theirs.getByRole("link", { name: "scout" })).toBeHidden();

  await visit(page, "/agents/scout?tab=sharing");
  await page.getByLabel("Email of a person to share with").fill("colleague@example.com");
  await page.getByRole("button", { name: "Share", exact: true }).click();
  await theirs.getByRole("link", { name: "scout" }).click();
  await expect(theirs.getByText("Leads of the week").first()).toBeVisible();

  await visit(page, "/settings/people");
  await actOn(page, "colleague@example.com", "Deactivate");
  await expect(page.getByLabel("Pass their 1 agent to")).toHaveValue("admin@example.com");
  await expect(page.getByLabel("Keep the 1 agent key that they made")).not.toBeChecked();
  await page.getByRole("button", { name: "Deactivate" }).click();
  await expect(row).toContainText("Deactivated");

  await theirs.waitForURL(/\/login/);
  await signInByForm(theirs, "colleague@example.com");
  await expect(theirs.getByText("This account was deactivated")).toBeVisible();
  expect((await ledger.rest("POST", "/reports", aReport())).status).toBe(401);
  await visit(page, "/agents/ledger");
  await expect(page.getByText("Owned by admin")).toBeVisible();
  await expect(page.getByText("Books closed").first()).toBeVisible();

  await visit(page, "/settings/audit");
  await page.getByLabel("What").selectOption("Sharing");
  await expect(page.locator("tbody tr")).toHaveText([
    /admin@example.com.*Shared an agent: scout.*colleague@example.com/,
  ]);
  await expect(page).toHaveURL(/action=share/);
});

test("deactivating asks about what was made since the page loaded, and since it asked", async ({
  page,
  admin,
  member,
}) => {
  await admin.api.people.setRole.mutate({ email: member.email, role: "admin" });
  await visit(page, "/settings/people");
  await member.api.people.invite.mutate({ email: "new@example.com" });
  await actOn(page, member.email, "Deactivate");
  await expect(page.getByRole("alertdialog")).toContainText("Send new ones to new@example.com");

  const ledger = await member.agent("ledger");
  await page.getByRole("button", { name: "Deactivate" }).click();
  await expect(page.getByText("What they own has just changed")).toBeVisible();
  await page.getByLabel("Keep the 1 agent key").check();
  await page.getByRole("button", { name: "Deactivate" }).click();
  await expect(page.getByRole("row", { name: member.email })).toContainText("Deactivated");
  expect((await ledger.rest("POST", "/reports", aReport())).status).toBe(201);
});

test("roles change, but never that of the last admin", async ({ page, member }) => {
  await visit(page, "/settings/people");
  await actOn(page, "admin@example.com", "Make member");
  await page.getByRole("button", { name: "Make member" }).click();
  await expect(page.getByText("admin@example.com is the last admin")).toBeVisible();
  await page.getByRole("button", { name: "Cancel" }).click();

  await actOn(page, member.email, "Make admin");
  await page.getByRole("button", { name: "Make admin" }).click();
  await expect(page.getByRole("row", { name: member.email })).toContainText("Admin");
  await actOn(page, member.email, "Reset sign-in");
  await page.getByRole("radio", { name: /^Yes/ }).check();
  await page.getByRole("button", { name: "Make link" }).click();
  await page.goto(await takeSecret(page, "link"));
  expect((await member.rest("GET", "/me")).status).toBe(401);
  await expect(page.getByLabel("Email")).toHaveValue(member.email);
});

test("a person changes their password and manages their keys", async ({ app, page, admin }) => {
  await visit(page, "/settings");
  await page.getByRole("button", { name: "Change password" }).click();
  await page.getByLabel("Current password").fill(PASSWORD);
  await page.getByLabel("New password").fill("a new password");
  await page.getByRole("radio", { name: /^No/ }).check();
  await page.keyboard.press("Enter");
  await expect(page.getByText("Password changed.")).toBeVisible();
  await signIn(app.url, admin.email, "a new password");

  await page.getByRole("button", { name: "Add key" }).click();
  await page.getByLabel("Label").fill("notebook");
  await page.keyboard.press("Enter");
  const script = clients(app.url, bearer(await takeSecret(page, "key")));
  await expect(page.getByRole("row", { name: "notebook" })).toContainText("Read-only");
  expect((await script.rest("GET", "/me")).status).toBe(200);

  await page.getByRole("button", { name: /^Revoke/ }).click();
  await expect(page.getByRole("alertdialog")).toContainText("It was last used");
  await page.getByRole("button", { name: "Revoke key" }).click();
  await expect(page.getByText("No personal keys")).toBeVisible();
  expect((await script.rest("GET", "/me")).status).toBe(401);
});

test("passing an agent on turns off its reading of others", async ({ page, admin, member }) => {
  await admin.agent("chief");
  await visit(page, "/agents/chief?tab=settings");
  await page.getByRole("switch", { name: "Read other agents" }).click();
  await expect(page.getByRole("switch")).toBeChecked();

  await page.getByLabel("New owner").selectOption(member.email);
  await page.getByRole("button", { name: "Change owner" }).click();
  await expect(page.getByText("It stops reading other agents")).toBeVisible();
  await page.getByRole("alertdialog").getByRole("button", { name: "Change owner" }).click();
  await expect(page.getByText("Owned by member")).toBeVisible();
  await expect(page.getByRole("switch")).not.toBeChecked();
});

test("a shorter retention first says how many reports it deletes", async ({ app, page, admin, scout }) => {
  await scout.api.reports.createMany.mutate({ reports: [aReport(), aReport(), aReport()] });
  const store = new Database(join(app.env.DEBRIEF_DATA_DIR ?? "", "debrief.db"));
  store.prepare("UPDATE agent_reports SET created_at = ? WHERE seq < 3").run(Date.now() - 40 * DAY);
  store.close();

  await visit(page, "/settings/storage");
  await expect(page.getByRole("row", { name: "scout" }).getByRole("cell")).toHaveText(["scout", "3", "36 B"]);
  await scout.api.reports.create.mutate(aReport());
  await expect(page.getByRole("row", { name: "scout" })).toContainText("48 B");
  await page.getByLabel("Days to keep reports").fill("30");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("This deletes 2 reports (24 B)")).toBeVisible();
  expect((await admin.api.admin.retention.query()).days).toBe(90);

  await page.getByRole("button", { name: "Delete 2 reports" }).click();
  await expect(page.getByText("Reports are kept for 30 days.")).toBeVisible();
  expect((await admin.api.admin.retention.query()).days).toBe(30);
});
